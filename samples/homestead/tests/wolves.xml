<play name="a farmer who does not fight is mauled, and can start again" screen="valley">
  <steer object="player" to="wood1" within="0"/>
  <steer object="player" to="key" within="3"/>
  <expect value="player.Health.current" below="100" ticks="600"/>
  <expect value="cart.VehicleController.enabled" equals="false" ticks="1800"/>
  <expect screen="mauled" ticks="150"/>
  <press action="ui_accept"/>
  <expect screen="valley" ticks="5"/>
  <expect value="player.Health.current" equals="100"/>
  <expect value="player.Counter:wood.value" equals="0"/>
</play>
