<!-- The busiest views in thirteen seconds, for timing frames. -->
<play name="a tour of the yard, the fire and the lane" screen="valley">
  <wait ticks="30"/>
  <steer object="player" to="-4 0 9"/>
  <steer object="player" to="-10.5 0 5"/>
  <steer object="player" to="-8.5 0 1"/>
  <wait ticks="60"/>
  <steer object="player" to="-1 0 4"/>
  <steer object="player" to="cart" within="2.4"/>
  <press action="use"/>
  <expect value="cart.VehicleController.driver" equals="player" ticks="5"/>
  <steer object="cart" drive="true" to="0 0 -10" within="4"/>
  <steer object="cart" drive="true" to="wood1" within="0"/>
  <expect value="player.Counter:wood.value" equals="1"/>
  <steer object="cart" drive="true" to="2 0 -42" within="4" strength="0.5"/>
</play>
