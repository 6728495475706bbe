<play name="the door asks for the key, and opens for it">
  <hold action="forward" ticks="150"/>
  <expect value="door.Dialogue.line" equals="Halt! I open for nobody."/>
  <expect value="player.position.z" above="-5"/>

  <steer object="player" to="key" within="0"/>
  <expect value="player.Inventory.items" equals="key"/>

  <steer object="player" to="0 0 -3"/>
  <expect value="door.Dialogue.line" equals="Oh, you found it. Come in." ticks="5"/>
  <expect value="door.rotation.y" equals="100" ticks="100"/>
  <steer object="player" to="0 0 -3" within="0.2"/>
  <steer object="player" to="0 0 -9" ticks="120"/>
</play>
