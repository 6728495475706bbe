<play name="a serve breaks bricks, three misses end the game, and it starts again" screen="play">
  <hold action="left" ticks="60"/>
  <expect value="paddle.position.x" equals="-7.5"/>
  <expect value="hud.Label:hint.text" equals="Space to serve"/>
  <press action="jump"/>
  <expect value="match.Match.score" above="0" ticks="120"/>
  <expect value="match.Match.lives" equals="2" ticks="900"/>
  <wait ticks="70"/>
  <press action="jump"/>
  <expect value="match.Match.lives" equals="1" ticks="1800"/>
  <wait ticks="70"/>
  <press action="jump"/>
  <expect screen="over" ticks="1800"/>
  <press action="ui_accept"/>
  <expect screen="play" ticks="3"/>
  <expect value="match.Match.lives" equals="3"/>
  <expect value="match.Match.score" equals="0"/>
</play>
