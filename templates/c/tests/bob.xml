<play name="the gold bobs up and down">
  <wait ticks="30"/>
  <expect value="prize.position.y" equals="3.1" within="0.02"/>
  <wait ticks="60"/>
  <expect value="prize.position.y" equals="2.5" within="0.02"/>
</play>
