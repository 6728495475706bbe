<!-- The stored replays are of this game, and of the Scribe in replay_saves_test.c. Change neither. -->
<game name="Ledger" init="first">
  <action name="fire"/>
  <screen name="first">
    <object name="scribe"><Scribe/></object>
  </screen>
</game>
