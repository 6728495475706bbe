<play name="steering, the pointer and screens">
  <steer object="player" to="3 0 3" within="0.5"/>
  <press action="pause"/>
  <expect screen="paused" ticks="2"/>
  <point x="10" y="10"/>
  <click x="10" y="10"/>
  <press action="ui_accept"/>
  <expect screen="hud" ticks="3"/>
</play>
