<game name="Comet" init="title" clear_color="#070a1c" gravity="0 0 0">
  <path dir="sounds" type="audio"/>
  <script file="scripts/match.lua"/>
  <script file="scripts/paddle.lua"/>
  <script file="scripts/ball.lua"/>
  <script file="scripts/brick.lua"/>
  <include file="types.xml"/>

  <screen name="title">
    <object extends="court"/>
    <object name="paddle" extends="paddle"><Paddle autopilot="true"/></object>
    <object name="match"><Match demo="true"/></object>
    <object name="menu" extends="menu">
      <Panel offset="0 95">
        <Label text="COMET" font_size="68" bold="true" color="#7df0ff"/>
        <Button name="play" text="Play"><on event="clicked" switch="play"/></Button>
        <Button name="quit" text="Quit"><on event="clicked" quit="true"/></Button>
        <Label text="Left and right to move · Space to serve" font_size="17" color="#9aa7d6"/>
      </Panel>
    </object>
  </screen>

  <screen name="play">
    <object extends="court"/>
    <object name="paddle" extends="paddle"/>
    <object name="match">
      <Match><on event="lost" push="over"/></Match>
    </object>
    <object name="hud">
      <Hud/>
      <Label name="score" anchor="top_left" margin="32" font_size="40" bold="true" align="left"/>
      <Label name="combo" anchor="top_left" margin="32" offset="0 52" color="#ffd166" bold="true"/>
      <Label name="level" anchor="top_right" margin="32" font_size="26" color="#9aa7d6"/>
      <Label name="lives" anchor="top_right" margin="32" offset="0 38" font_size="30" color="#7df0ff"/>
      <Label name="hint" offset="0 110" font_size="28"/>
      <on action="pause" push="pause"/>
    </object>
  </screen>

  <screen name="pause" blocks_update="true" blocks_input="true">
    <object name="menu" extends="menu">
      <Panel>
        <Label text="Paused" font_size="44" bold="true"/>
        <Button name="resume" text="Resume" shortcut="pause"><on event="clicked" pop="true"/></Button>
        <Button name="leave" text="Give up"><on event="clicked" switch_all="title"/></Button>
      </Panel>
    </object>
  </screen>

  <screen name="over" blocks_update="true" blocks_input="true">
    <object name="menu" extends="menu">
      <Panel>
        <Label text="Burnt out" font_size="44" bold="true"/>
        <Label name="result" font_size="28" color="#ffd166"/>
        <Button name="again" text="Play again"><on event="clicked" pop="true" restart="play"/></Button>
        <Button name="leave" text="Title"><on event="clicked" switch_all="title"/></Button>
      </Panel>
      <Result/>
    </object>
  </screen>
</game>
