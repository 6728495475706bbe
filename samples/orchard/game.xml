<game name="Orchard" init="music title" clear_color="#1c3a2c" gravity="0 0 0">
  <path dir="art"/>
  <include file="types.xml"/>

  <screen name="music" overrides_update="true">
    <object name="tune">
      <Sound file="tune.wav" volume="0.35" loop="true"/>
    </object>
  </screen>

  <screen name="title">
    <object name="orchard" extends="orchard">
      <TileMap spawns="false"/>
    </object>
    <object extends="hedgehog_picture" position="-5.5 -1.5 0">
      <Sprite fps="2" last_frame="1"/>
    </object>
    <object extends="apple_picture" position="-4.3 -1.5 0"/>
    <object extends="wasp_picture" position="5.2 0.6 0">
      <Sprite flip_x="true"/>
    </object>
    <object name="menu" extends="menu">
      <Panel>
        <Label text="Orchard" font_size="72" bold="true" color="#ffc94d"/>
        <Label text="Gather the apples. Mind the wasps."/>
        <Widget size="0 4"/>
        <Button name="play" text="Play" color="#5d4630"><on event="clicked" switch="play"/></Button>
        <Button name="quit" text="Quit" color="#5d4630"><on event="clicked" quit="true"/></Button>
        <Label text="Arrows or WASD to walk · Space to roll at a wasp" font_size="17" color="#cdbb9a"/>
      </Panel>
    </object>
  </screen>

  <screen name="play">
    <system class="Director"/>
    <object name="orchard" extends="orchard"/>
    <object name="score" extends="badge">
      <Panel anchor="top_left">
        <Panel texture="icon.png" size="32 32"/>
        <Label text="0" font_size="30" bold="true"/>
      </Panel>
      <ScoreText/>
    </object>
    <object name="health" extends="badge">
      <Panel anchor="top" padding="16">
        <ProgressBar size="200 18" color="#f0584a"/>
      </Panel>
      <HealthMeter/>
    </object>
    <object name="pause">
      <Button text="II" anchor="top_right" color="#2e2218" focusable="false" shortcut="pause">
        <on event="clicked" push="pause"/>
      </Button>
    </object>
  </screen>

  <screen name="pause" blocks_update="true" blocks_input="true">
    <object name="shade" extends="shade"/>
    <object name="menu" extends="menu">
      <Panel size="360 0">
        <Label text="Paused" font_size="44" bold="true"/>
        <Button name="resume" text="Resume" color="#5d4630" shortcut="pause"><on event="clicked" pop="true"/></Button>
        <Button name="leave" text="Give up" color="#5d4630"><on event="clicked" pop="play" switch="title"/></Button>
      </Panel>
    </object>
  </screen>

  <screen name="over" blocks_update="true" blocks_input="true">
    <object name="shade" extends="shade">
      <Sound file="over.wav"/>
    </object>
    <object name="menu" extends="menu">
      <Panel size="420 0"/>
      <object name="heading">
        <Label text="Stung!" font_size="52" bold="true"/>
      </object>
      <object name="score">
        <Label font_size="34" bold="true" color="#ffc94d"/>
        <ScoreText prefix="Score "/>
      </object>
      <object name="best">
        <Label color="#cdbb9a"/>
        <ScoreText prefix="Best " best="true"/>
      </object>
      <object name="again">
        <Button text="Play again" locked="true" color="#5d4630"><on event="clicked" pop="true" restart="play"/></Button>
      </object>
      <object name="leave">
        <Button text="Title" locked="true" color="#5d4630" shortcut="ui_back"><on event="clicked" pop="play" switch="title"/></Button>
      </object>
    </object>
    <!-- The buttons wait, so that a roll that came too late does not click one. -->
    <object name="delay">
      <Lifetime seconds="0.7">
        <on event="expired" set="menu/again.Button.locked" to="false"/>
        <on event="expired" set="menu/leave.Button.locked" to="false"/>
      </Lifetime>
    </object>
  </screen>
</game>
