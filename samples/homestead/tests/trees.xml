<play name="the camera comes in front of a tree's leaves" screen="valley">
  <steer object="player" to="cart" within="2.4"/>
  <press action="use"/>
  <hold action="forward" ticks="360"/>
  <hold action="jump" ticks="40"/>
  <press action="use"/>
  <wait ticks="20"/>
  <hold action="look_left" ticks="90"/>
  <expect value="player.PlayerCamera.pull" above="2"/>
</play>
