<!-- Every stock component of release 0.1. The files beside this one are of this game: change none. -->
<game name="Fair" init="field hud" format="1" clear_color="#203040">
  <path dir="art"/>
  <script file="bell.lua"/>
  <include file="types.xml"/>
  <action name="wave" keys="q" buttons="north"/>

  <screen name="field">
    <system class="FrameCounter"/>
    <object name="weather"><Sky haze="120"/><Light/><Mixer music="0.5"/><Music file="tap.wav" loop="true"/></object>
    <object name="floor" extends="solid" position="0 -0.5 0" scale="60 1 60"/>
    <object name="hill" position="100 0 0"><Terrain size="20 2 20"/><TerrainTexture color="olive"/><TerrainPhysics/></object>
    <object name="stone" position="100 5 0"><Visual/><OnGround/></object>
    <object name="tripod" position="0 20 20"><Camera priority="-1"/><Mover spin="0 9 0"/><PositionalTrigger radius="40"/></object>

    <object name="player" tags="player" position="0 1 0">
      <Visual shape="capsule"/><Animator/>
      <DynamicPhysics mass="70"/><Controller speed="5"/><PlayerCamera offset="0 3 7"/>
      <Health max="80"/><Inventory items="map; rope"/>
    </object>
    <object name="key" position="0 1 -4">
      <Mover spin="0 120 0"/>
      <PositionalTrigger radius="1"/>
      <on event="entered" call="other.Inventory.give" with="key" destroy="self"/>
    </object>
    <object name="wolf" position="20 1 -20">
      <Visual shape="capsule"/><DynamicPhysics mass="40"/><Health/><AI tag="player" sight="3" wander="2"/>
    </object>

    <object name="falling" extends="crate" position="-8 25 0" rotation="20 30 0"/>
    <object name="bob" extends="crate" position="-14 4 0"><Joint kind="hinge" anchor="2 0 0" axis="0 0 1"/></object>
    <object name="gate" position="8 1 8"><Collider size="2 2 2" sensor="true"/></object>
    <object name="cart" position="12 1 0">
      <Visual scale="1.6 0.4 3"/><DynamicPhysics mass="300"/><VehicleController player="2"/>
      <object extends="wheel" position="-1 -0.2 -1"><Wheel steers="true"/></object>
      <object extends="wheel" position="1 -0.2 -1"><Wheel steers="true"/></object>
      <object extends="wheel" position="-1 -0.2 1"/>
      <object extends="wheel" position="1 -0.2 1"/>
    </object>

    <object name="fire" position="4 0 4">
      <Particles rate="20"/>
      <Spawner type="spark" interval="0.5" area="1 0 1"/>
      <TemporalTrigger delay="0.5" on="1" off="1"><PositionalAudio file="tap.wav" loop="true"/></TemporalTrigger>
      <Tween target="self.position.y" values="0; 4" seconds="4" ease="linear"/>
    </object>
    <object name="tower">
      <position x="-4" z="-9"/>
      <component class="Sound"><file value="tap.wav"/><autoplay value="false"/></component>
      <Bell delay="0.8"/>
      <Counter name="rung"/>
      <Dialogue speaker="Tower"/>
      <on event="rang" add="self.Counter.value" from="value"/>
      <on event="rang" once="true" call="self.Dialogue.say" with="Hark!|The fair is open."/>
      <on event="rang" if="value == 2" after="1" call="self.Bell.alarm"/>
    </object>
    <object name="sign" position="-20 2 -20"><Sprite texture="dot.png"/></object>
    <object name="plot" position="-20 6 -20"><TileMap file="plot.tmx"/></object>
    <on action="wave" call="player.Health.damage" with="15"/>
    <on action="pause" push="paused"/>
  </screen>

  <screen name="hud">
    <object name="status">
      <Panel anchor="top_left">
        <Readout format="Health {field/player.Health.current}"/>
        <Gauge shows="field/player.Health.current" full="80"/>
        <ProgressBar value="0.25"/>
        <Widget size="10 10"/>
        <Label text="Fair"/>
        <Button text="Map" focusable="false"/>
      </Panel>
    </object>
  </screen>

  <gamestate name="paused" blocks_update="true" blocks_input="true">
    <object name="menu">
      <Panel><Label text="Paused"/><Button text="Back"><on event="clicked" pop="true"/></Button></Panel>
    </object>
  </gamestate>
</game>
