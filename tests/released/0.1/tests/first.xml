<play name="two seconds at the fair" format="1">
  <hold action="forward" ticks="80"/>
  <expect value="player.Inventory.items" equals="map; rope; key"/>
  <press action="wave"/>
  <wait ticks="39"/>
  <expect value="player.Health.current" equals="65"/>
  <expect value="tower.Bell.strokes" equals="2"/>
  <expect value="falling.velocity.y" below="-15"/>
</play>
