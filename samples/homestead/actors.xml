<!-- Whatever moves by itself, or is driven. -->
<types>
  <type name="animated">
    <Visual/>
    <Animator idle="idle" walk="walk" run="run"/>
  </type>

  <type name="farmer" extends="animated" tags="player">
    <Visual model="farmer.glb"/>
    <Animator jump="jump" fall="fall"/>
    <Collider shape="capsule" size="0.7 1.7 0.7" offset="0 0.85 0"/>
    <DynamicPhysics mass="70"/>
    <Controller speed="5" jump="5"/>
    <PlayerCamera offset="0 3.4 7.5" look_at="0 2.2 0" fov="55"/>
    <Inventory/>
    <Counter name="wood" max="10"/>
    <Health max="100">
      <on event="damaged" if="self.Health.current > 0" call="self.Animator.play_once" with="hurt"/>
      <on event="died" call="self.Animator.play_and_hold" with="die" set="self.Controller.speed" to="0"/>
      <on event="died" set="self.Controller.jump" to="0"/>
    </Health>

    <!-- A swing makes a short-lived blow in front of him, and then he must recover. -->
    <Counter name="recovery" rate="-1"/>
    <Spawner type="blow" interval="0" offset="0 0.4 -0.9">
      <on action="swing" if="self.Counter:recovery.value == 0 and not self.Health.dead" call="self.Spawner.spawn"/>
      <on event="spawned" set="self.Counter:recovery.value" to="0.45" call="self.Animator.play_once" with="swing"/>
    </Spawner>
  </type>

  <type name="blow">
    <Sound file="swish.wav" volume="0.6"/>
    <PositionalTrigger tag="wolf" radius="1.9"/>
    <Lifetime seconds="0.25"/>
    <on event="entered" call="other.Health.damage" with="10"/>
  </type>

  <type name="dust">
    <Particles rate="0" burst="10" lifetime="0.5" offset="0 0.7 0" speed="2.5" spread="90" size="0.3"
               end_size="0" shape="hexagon" color="#f2e8d0"/>
    <Sound file="thud.wav" volume="0.7"/>
    <Lifetime seconds="0.6"/>
  </type>

  <!-- Two blows send it running, and a third finishes it. -->
  <type name="wolf" extends="animated" tags="wolf">
    <Visual model="wolf.glb"/>
    <Animator walk_speed="1" run_speed="4"/>
    <OnGround offset="0.1"/>
    <Collider shape="sphere" size="1" offset="0 0.5 0" ignores="camera"/>
    <DynamicPhysics mass="40"/>
    <Health max="30">
      <on event="damaged" call="self.Animator.play_once" with="hurt" spawn="dust"/>
      <on event="died" call="self.Animator.play_and_hold" with="die"/>
      <on event="died" after="2" spawn="dust" destroy="self"/>
    </Health>
    <PositionalAudio file="howl.wav" loop="false" play_range="40" enabled="false"/>
    <AI tag="player" speed="4.2" sight="12" reach="1.6" wander="6" attack_interval="1.4" flee_below="0.4">
      <on event="spotted" set="self.PositionalAudio.enabled" to="true"/>
      <on event="attacked" call="other.Health.damage" with="10" spawn="dust" at="other"/>
      <on event="attacked" call="self.Animator.play_once" with="bite"/>
    </AI>
  </type>
  <type name="night_wolf" extends="wolf">
    <Visual color="#8890b0"/>
    <AI sight="200" speed="4.6"/>
  </type>

  <type name="sheep" extends="animated">
    <Visual model="sheep.glb"/>
    <Animator idle="graze" walk_speed="1" run_speed="4"/>
    <Collider shape="sphere" size="1" offset="0 0.5 0" ignores="camera"/>
    <DynamicPhysics mass="45"/>
    <Health max="20"/>
    <AI speed="1.2" wander="2.5" turn="120"/>
    <TemporalTrigger delay="4" on="1" off="16" repeat="true">
      <PositionalAudio file="bleat.wav" loop="false" play_range="30" max_volume="0.6"/>
    </TemporalTrigger>
  </type>

  <type name="wheel">
    <Visual model="wheel.glb"/>
    <Wheel radius="0.45"/>
  </type>
  <type name="cart" position="0 0.8 0">
    <Visual model="cart.glb"/>
    <Collider size="1.5 0.6 2.4" offset="0 0.1 0" ignores="camera"/>
    <DynamicPhysics mass="250"/>
    <VehicleController speed="11" needs_driver="true" use_range="3" seat="0 -0.05 0" exit="-1.7 0 0">
      <on event="boarded" call="other.Animator.play" with="sit" set="hint.enabled" to="false"/>
      <on event="alighted" call="other.Animator.stop" set="hint.enabled" to="true"/>
    </VehicleController>
    <Particles rate="2" lifetime="1.2" offset="-0.38 1.1 -1" speed="1" size="0.12" end_size="0.5"
               shape="hexagon" spin="40" lit="true" colors="#f2e8d0c0; #f2e8d000"/>
    <object extends="wheel" position="-0.86 -0.25 -0.8"><Wheel steers="true"/></object>
    <object extends="wheel" position="0.86 -0.25 -0.8"><Wheel steers="true"/></object>
    <object extends="wheel" position="-0.86 -0.25 0.8"/>
    <object extends="wheel" position="0.86 -0.25 0.8"/>
    <object name="bumper" position="0 -0.2 -1.3">
      <PositionalTrigger tag="wolf" radius="1.6"/>
      <on event="entered" if="cart.VehicleController.pace > 4" call="other.Health.damage" with="20"/>
    </object>
    <object name="hint" position="0 1.4 0">
      <PositionalTrigger radius="3.4">
        <Label anchor="object" text="E  drive" font_size="20" bold="true"/>
      </PositionalTrigger>
    </object>
  </type>
</types>
