<play name="a round, from the first apple to the last sting and the next round" screen="play">
  <expect value="orchard/player.position.x" equals="0"/>

  <!-- The hedge stops the hedgehog. -->
  <hold action="forward" ticks="90"/>
  <expect value="orchard/player.position.y" above="4" below="4.3"/>

  <!-- Down through the orchard and along its lower half, over whatever has fallen there. -->
  <hold action="back" ticks="30"/>
  <hold action="right" ticks="8"/>
  <hold action="back" ticks="70"/>
  <hold action="right" ticks="90"/>
  <expect value="score.ScoreText.shown" above="9"/>

  <press action="jump"/>
  <wait ticks="2"/>
  <expect value="orchard/player.Sound:roll.playing" equals="true"/>
  <expect value="orchard/player.Sprite.first_frame" equals="4"/>

  <!-- Standing still is fatal. -->
  <wait ticks="1500"/>
  <expect screen="over"/>
  <expect value="health.ProgressBar.value" equals="0"/>
  <expect value="menu/best.ScoreText.shown" above="9"/>

  <press action="ui_accept"/>
  <wait ticks="3"/>
  <expect screen="play"/>
  <expect value="score.Label.text" equals="0"/>
  <expect value="orchard/player.Health.current" equals="3"/>
</play>
