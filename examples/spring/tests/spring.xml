<play name="the spring throws the player, and the flight is measured">
  <steer object="player" to="pad"/>
  <expect value="player.velocity.y" above="8" ticks="10"/>
  <expect value="pad.Spring.wait" above="0"/>
  <expect value="pad.Altimeter.best" equals="6" within="0.3" ticks="90"/>
  <expect value="pad.Visual.color" equals="gold"/>
</play>
