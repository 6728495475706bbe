<play name="two jumps reach the gold">
  <hold action="forward" ticks="55"/>
  <hold action="forward jump" ticks="20"/>
  <hold action="forward" ticks="40"/>
  <expect value="player.position.y" above="1.7"/>
  <hold action="forward jump" ticks="20"/>
  <hold action="forward" ticks="40"/>
  <expect screen="won"/>
</play>
