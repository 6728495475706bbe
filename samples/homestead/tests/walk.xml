<play name="a walk round the yard" screen="valley">
  <wait ticks="30"/>
  <expect value="pen/fence1.PositionalAudio.playing" equals="true"/>

  <!-- Up the lane for the first bundle, where the cricket is out of earshot. -->
  <steer object="player" to="wood1" within="0"/>
  <expect value="player.Counter:wood.value" equals="1"/>
  <expect value="pen/fence1.PositionalAudio.playing" equals="false"/>

  <!-- Back to the pen, until its fence stops the player. -->
  <steer object="player" to="0 0 0"/>
  <hold action="right" ticks="70"/>
  <expect value="player.position.x" above="3" below="4"/>

  <press action="pause"/>
  <expect screen="pause" ticks="2"/>
  <press action="pause"/>
  <expect screen="valley" ticks="2"/>

  <!-- The door has something to say. -->
  <steer object="player" to="doorway/door" within="4"/>
  <wait ticks="100"/>
  <expect value="doorway/door.Dialogue.speaking" equals="true"/>
</play>
