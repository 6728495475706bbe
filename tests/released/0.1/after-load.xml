<play name="what was under way in fair.save goes on">
  <expect value="player.Health.current" equals="65"/>
  <expect value="tower.Bell.mood" equals="calm"/>
  <wait ticks="60"/>
  <expect value="tower.Bell.mood" equals="alarmed"/>
  <expect value="tower.Bell.strokes" equals="3"/>
  <expect value="tower.Counter.value" equals="6"/>
  <expect value="fire.position.y" equals="3" within="0.05"/>
  <expect value="falling.position.y" below="6"/>
  <expect value="player.position.y" equals="1" within="0.1"/>
</play>
