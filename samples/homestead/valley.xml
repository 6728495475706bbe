<screen name="valley">
  <on action="pause" push="pause"/>
  <include file="land.xml"/>

  <!-- Five minutes from afternoon to night. -->
  <object name="weather">
    <Sky ambient="1.25" ambient_occlusion="1" glow="0.4" haze="330" haze_start="30" ground="#8a7a58"/>
    <Light shadow_distance="40"/>
    <Sound file="wind.wav" loop="true" volume="0.1" group="ambience"/>
    <Tween name="zenith" target="self.Sky.zenith" seconds="300" values="#3f86d6; #4680cf; #4a68b4; #3a4a90; #1a2350"/>
    <Tween name="horizon" target="self.Sky.horizon" seconds="300" values="#dbe6e6; #f4dfb8; #fbbd84; #e8836a; #454472"/>
    <Tween name="ground" target="self.Sky.ground" seconds="300" values="#8a7a58; #7a5e50; #262438"/>
    <Tween name="sun" target="self.Light.color" seconds="300" values="#fff3de; #ffe4b8; #ffcc96; #ffb08a; #8fa0e8"/>
    <Tween name="glare" target="self.Light.intensity" seconds="300" values="1.05; 1.1; 1.15; 0.9; 0.45"/>
    <Tween name="slant" target="self.Light.direction" seconds="300" values="0.7 -0.62 -0.45; 0.85 -0.36 -0.35; 0.9 -0.24 -0.25"/>
  </object>
  <object name="daylight">
    <Counter value="300" rate="-1">
      <on event="emptied" push="benighted"/>
    </Counter>
    <TemporalTrigger delay="200">
      <Dialogue text="The sun is going down, and the wolves are coming out." color="#33261cf0">
        <on event="started" set="doorway/door/mouth.Tween.playing" to="false"/>
      </Dialogue>
      <Particles rate="8" lifetime="6" area="40 2 40" offset="0 1.5 0" speed="0.2" spread="180"
                 turbulence="0.6" size="0.14" glow="1" colors="#e6ff8000; #e6ff80; #e6ff8000"/>
    </TemporalTrigger>
  </object>
  <object name="den" position="0 0 -54">
    <Spawner type="night_wolf" delay="200" interval="20" limit="3"/>
  </object>

  <object name="player" extends="farmer" position="0 0 10">
    <on event="damaged" set="flash.Panel.color.a" to="0.35"/>
    <on event="damaged" set="flash.Panel.color.a" to="0" over="0.5"/>
    <on event="died" set="cart.VehicleController.enabled" to="false" destroy="cart/hint"/>
    <on event="died" after="2" push="mauled"/>
    <on event="gained" set="hud/key.Label.text" to="Key  ✔"/>
    <on event="gained" if="self.Counter:wood.value below 10" set="goal.Label.text" to="Gather the rest of the firewood"/>
    <on event="gained" if="self.Counter:wood.value == 10" set="goal.Label.text" to="Hurry home!"/>
    <on event="filled" if="self.Inventory.items has key" set="goal.Label.text" to="Hurry home!"/>
    <on event="filled" unless="self.Inventory.items has key" set="goal.Label.text" to="Follow the beam to the key"/>
  </object>
  <object name="cart" extends="cart" position.x="2.8" position.z="8" rotation="0 12 0"/>

  <object name="doorway" position="-7.5 0.3 -5" rotation="0 22 0">
    <object name="door" extends="talking_door" position="-0.65 0 2.05">
      <on event="started" once="true" if="player.Inventory.count == 0 and player.Counter:wood.value below 10"
          set="goal.Label.text" to="Fetch the key and the firewood before dark"/>
    </object>
    <object name="parlour" position="0 0 0.2">
      <PositionalTrigger radius="1.5">
        <on event="entered" set="player.enabled" to="false" destroy="goal"/>
        <on event="entered" set="self/finale.enabled" to="true" call="door.Dialogue.stop"/>
        <on event="entered" set="daylight.enabled" to="false"/>
        <on event="entered" after="1.8" push="won"/>
      </PositionalTrigger>
      <object name="finale" enabled="false">
        <PositionalTrigger tag="wolf" radius="15"><on event="entered" spawn="dust" at="other" destroy="other"/></PositionalTrigger>
        <object position="0 1.8 9" rotation="-2 0 0"><Camera fov="45"/></object>
        <object position="0 1.8 0"><Light kind="point" color="#ffc070" range="5"/></object>
        <object position="0 0 1.7" rotation="0 180 0">
          <Visual model="farmer.glb"/>
          <Animator clip="cheer"/>
        </object>
      </object>
    </object>
  </object>

  <object name="warmth" position="-10.5 0 3">
    <PositionalTrigger radius="3.5">
      <TemporalTrigger on="0.25" off="0.25" repeat="true">
        <on event="started" unless="player.Health.dead" call="player.Health.heal" with="4"/>
      </TemporalTrigger>
    </PositionalTrigger>
  </object>

  <object name="key" extends="key" position="0 0 -64"/>
  <object name="wood1" extends="firewood" position="-1 0 -27" rotation="0 30 0"/>
  <object name="wood2" extends="firewood" position="22 0 -38" rotation="0 80 0"/>
  <object name="wood3" extends="firewood" position="52 0 0"/>
  <object name="wood4" extends="firewood" position="41.5 0 24" rotation="0 50 0"/>
  <object name="wood5" extends="firewood" position="0 0 48" rotation="0 110 0"/>
  <object name="wood6" extends="firewood" position="-41.5 0 24"/>
  <object name="wood7" extends="firewood" position="-41.5 0 -24" rotation="0 70 0"/>
  <object name="wood8" extends="firewood" position="-21 0 21" rotation="0 20 0"/>
  <object name="wood9" extends="firewood" position="26 0 14"/>
  <!-- Only a jump from bale to bale reaches this one. -->
  <object name="wood10" extends="firewood" position="10.5 2.4 10">
    <OnGround remove="true"/>
    <PositionalTrigger radius="1.1"/>
  </object>

  <object name="wolf1" extends="wolf" position="3 0 -61"/>
  <object name="wolf2" extends="wolf" position="-3 0 -66"/>
  <object name="wolf3" extends="wolf" position="48 0 6"/>
  <object name="wolf4" extends="wolf" position="-40 0 18"/>
  <object name="wolf5" extends="wolf" position="31 0 15"><AI wander="3" sight="9"/></object>

  <object name="flash"><Panel stretch="both" color="#c0281c00"/></object>
  <object name="hud" extends="plate">
    <Panel anchor="top_left" size="200 0">
      <Label text="Health" font_size="20" color="#f2e8d0" align="left"/>
      <Gauge shows="player.Health.current" color="#e0594a" size="0 12"/>
      <Readout format="Firewood  {player.Counter:wood.value} / 10" font_size="20" color="#f2e8d0" align="left"/>
    </Panel>
    <object name="key"><Label text="Key  –" font_size="20" color="#f2e8d0" align="left"/></object>
  </object>
  <object name="clock" extends="plate">
    <Panel anchor="top_right" size="200 0">
      <Gauge shows="daylight.Counter.value" full="300" size="0 12"/>
      <Readout format="Dark in {daylight.Counter.value|clock}" font_size="20" color="#f2e8d0"/>
    </Panel>
  </object>
  <object name="goal" extends="plate">
    <Panel anchor="top"/>
    <Label text="Go home, and try the door" font_size="20" color="#ffd978"/>
  </object>
  <object name="keys" extends="plate">
    <Panel anchor="bottom"/>
    <Label font_size="16" color="#f2e8d0" text="WASD walk  ·  Mouse look  ·  Space jump  ·  F swing  ·  E cart  ·  Esc pause"/>
    <Lifetime seconds="25"/>
  </object>
</screen>
