<play name="a walk round the homestead" screen="valley">
  <wait ticks="30"/>
  <expect value="pen/fence1.PositionalAudio.playing" equals="true"/>

  <!-- Up the yard, pushing the crate that stands in the way. -->
  <hold action="forward" ticks="135"/>
  <expect value="crate4.position.z" below="-3"/>

  <!-- Round it and up the hill, where the cricket is out of earshot. -->
  <hold action="right" ticks="15"/>
  <hold action="forward" ticks="330"/>
  <expect value="player.position.y" above="1"/>
  <expect value="pen/fence1.PositionalAudio.playing" equals="false"/>

  <!-- Back to the pen, until its fence stops the player. -->
  <hold action="back" ticks="380"/>
  <hold action="right" ticks="60"/>
  <expect value="player.position.x" above="3" below="4"/>

  <press action="pause"/>
  <wait ticks="2"/>
  <expect screen="pause"/>
  <press action="pause"/>
  <wait ticks="2"/>

  <hold action="left" ticks="42"/>
  <hold action="back" ticks="80"/>
  <wait ticks="30"/>
</play>
