<play name="two jumps reach the gold">
  <hold action="right" ticks="30"/>
  <hold action="right jump" ticks="20"/>
  <hold action="right" ticks="35"/>
  <expect value="player.position.y" above="-3.2"/>
  <hold action="right jump" ticks="20"/>
  <hold action="right" ticks="35"/>
  <wait ticks="30"/>
  <expect screen="won"/>
</play>
