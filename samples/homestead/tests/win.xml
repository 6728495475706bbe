<play name="the key and the firewood open the door">
  <expect screen="title"/>
  <press action="ui_accept"/>
  <expect screen="valley" ticks="5"/>

  <!-- The door says what it wants, and stays shut. -->
  <steer object="player" to="-3 0 2"/>
  <steer object="player" to="doorway" within="2.8"/>
  <expect value="doorway/door.Dialogue.speaking" equals="true"/>
  <hold action="forward" ticks="90"/>
  <expect value="doorway/door.rotation.y" equals="0"/>

  <!-- Up the lane by cart, and round the track. -->
  <steer object="player" to="cart" within="2.4"/>
  <press action="use"/>
  <expect value="cart.VehicleController.driver" equals="player" ticks="5"/>
  <steer object="cart" drive="true" to="0 0 -10" within="4"/>
  <steer object="cart" drive="true" to="wood1" within="0"/>
  <steer object="cart" drive="true" to="2 0 -42" within="4" strength="0.5"/>
  <steer object="cart" drive="true" to="12 0 -43" within="4" strength="0.5"/>
  <steer object="cart" drive="true" to="wood2" within="0"/>
  <steer object="cart" drive="true" to="41.6 0 -24" within="4"/>
  <steer object="cart" drive="true" to="wood3" within="0"/>
  <steer object="cart" drive="true" to="wood4" within="0"/>
  <steer object="cart" drive="true" to="22 0 38" within="4"/>
  <steer object="cart" drive="true" to="wood5" within="0"/>
  <steer object="cart" drive="true" to="-26 0 45" within="4"/>
  <steer object="cart" drive="true" to="wood6" within="0"/>
  <steer object="cart" drive="true" to="-44 0 0" within="4"/>
  <steer object="cart" drive="true" to="wood7" within="0"/>
  <steer object="cart" drive="true" to="-26 0 -45" within="4"/>
  <steer object="cart" drive="true" to="-9 0 -50" within="4" strength="0.5"/>
  <expect value="player.Counter:wood.value" equals="7"/>

  <!-- A dash for the key, through the wolves. -->
  <hold action="jump" ticks="40"/>
  <press action="use"/>
  <steer object="player" to="0 0 -56"/>
  <steer object="player" to="key" within="0"/>
  <expect value="player.Inventory.items" equals="key"/>
  <steer object="player" to="0 0 -56"/>
  <steer object="player" to="cart" within="2.4"/>
  <press action="use"/>
  <steer object="cart" drive="true" to="0 0 -44" within="4" strength="0.5"/>
  <steer object="cart" drive="true" to="2 0 -34" within="4" strength="0.6"/>
  <steer object="cart" drive="true" to="-1 0 -16" within="4"/>
  <steer object="cart" drive="true" to="0 0 6" within="4" strength="0.6"/>
  <hold action="jump" ticks="40"/>
  <press action="use"/>

  <!-- The fire heals the bites. -->
  <steer object="player" to="-4 0 14"/>
  <steer object="player" to="fire" within="2.5"/>
  <expect value="player.Health.current" equals="100" ticks="900"/>
  <steer object="player" to="-4 0 15"/>

  <!-- Up the haystack, and a fight for the bundle beyond it. -->
  <steer object="player" to="3 0 13"/>
  <steer object="player" to="4.6 0 10" within="0.3"/>
  <expect value="player.Controller.grounded" equals="true" ticks="60"/>
  <press action="jump"/>
  <steer object="player" to="6.5 0 10" within="0.4" ticks="120"/>
  <expect value="player.Controller.grounded" equals="true" ticks="60"/>
  <press action="jump"/>
  <steer object="player" to="8.5 0 10" within="0.4" ticks="120"/>
  <expect value="player.Controller.grounded" equals="true" ticks="60"/>
  <press action="jump"/>
  <steer object="player" to="10.5 0 10" within="0.4" ticks="120"/>
  <steer object="player" to="wolf5" within="2"/>
  <press action="swing"/>
  <expect value="wolf5.Health.current" equals="20" ticks="15"/>
  <steer object="player" to="wood9" within="0"/>
  <steer object="player" to="8 0 14.5"/>

  <!-- The last bundle is by the pond. -->
  <steer object="player" to="-12 0 20"/>
  <steer object="player" to="wood8" within="0"/>
  <expect value="player.Counter:wood.value" equals="10"/>
  <expect value="goal.Label.text" equals="Hurry home!" ticks="5"/>

  <steer object="player" to="-12 0 20"/>
  <steer object="player" to="-6.1 0 -1.5" within="0.3"/>
  <expect value="doorway/door.rotation.y" above="100" ticks="180"/>
  <steer object="player" to="doorway/parlour" within="1.5"/>
  <expect screen="won" ticks="150"/>
</play>
