<!-- What the valley is furnished with. -->
<types>
  <type name="solid">
    <Visual shape="box"/>
    <Physics/>
  </type>
  <type name="planted"><OnGround offset="-0.03"/></type>

  <!-- Three metres of fence, and a cricket that lives on it. -->
  <type name="fence" extends="solid">
    <Visual model="fence.glb"/>
    <Collider size="3 1.25 0.25" offset="0 0.625 0" ignores="camera"/>
    <PositionalAudio file="cricket.wav" play_range="20" stop_range="22" max_volume="0.15"/>
  </type>
  <type name="rail" extends="fence">
    <PositionalAudio remove="true"/>
  </type>

  <type name="crate" position="0 0.45 0">
    <Visual shape="box" texture="crate.png" scale="0.9"/>
    <DynamicPhysics mass="15"/>
  </type>

  <type name="bale" extends="solid">
    <Visual color="#e2bd5c" scale="1.9 0.8 1.9" offset="0 0.4 0"/>
    <object position="-0.5 0.4 0"><Visual color="#a9754a" scale="0.07 0.82 1.92" shadow="false"/></object>
    <object position="0.5 0.4 0"><Visual color="#a9754a" scale="0.07 0.82 1.92" shadow="false"/></object>
  </type>

  <type name="tree" extends="solid planted">
    <Collider shape="cylinder" size="0.6 4 0.6" offset="0 1.6 0" ignores="camera"/>
    <!-- The leaves stop nothing but the camera. -->
    <object name="crown">
      <Collider shape="sphere" size="3" offset="0 3.6 0" layer="camera" ignores="default"/>
      <Physics/>
    </object>
  </type>
  <type name="pine" extends="tree">
    <Visual model="pine.glb"/>
    <object name="crown"><Collider shape="cone" size="2.6 4.4 2.6" offset="0 3.1 0"/></object>
  </type>
  <type name="oak" extends="tree"><Visual model="oak.glb"/></type>
  <type name="maple" extends="tree"><Visual model="maple.glb"/></type>
  <type name="birch" extends="tree">
    <Visual model="birch.glb"/>
    <object name="crown"><Collider shape="capsule" size="1.7 3.2 1.7" offset="0 3.9 0"/></object>
  </type>
  <type name="rock" extends="solid planted"><Visual model="rock.glb"/></type>
  <type name="menhir" extends="solid planted"><Visual model="menhir.glb"/></type>
  <type name="bush" extends="planted"><Visual model="bush.glb"/></type>
  <type name="grass" extends="planted"><Visual model="grass.glb" shadow="false"/></type>
  <type name="flowers" extends="planted"><Visual model="flowers.glb" shadow="false"/></type>
  <type name="reeds" extends="planted"><Visual model="reeds.glb" shadow="false"/></type>
  <type name="pumpkin"><Visual model="pumpkin.glb"/></type>
  <type name="cloud" scale="11"><Visual model="cloud.glb" shadow="false" emissive="#6a5c6c"/></type>

  <type name="campfire">
    <Visual model="hearth.glb"/>
    <PositionalAudio file="crackle.wav" play_range="14" stop_range="15" max_volume="0.7"/>
    <Particles name="flames" rate="45" lifetime="0.9" offset="0 0.2 0" area="0.5 0.1 0.5" speed="0.6"
               acceleration="0 2 0" shape="hexagon" spin="120" size="0.55" end_size="0.04"
               colors="#ffd84a; #ff8420; #e0381a" glow="0.3" fade_out="0.2" prewarm="true"/>
    <Particles name="smoke" rate="5" lifetime="4" offset="0 1.3 0" speed="0.8" acceleration="-0.1 0.1 0"
               shape="hexagon" spin="40" size="0.3" end_size="1.1" color="#d8d0d090" turbulence="0.3"
               lit="true" prewarm="true"/>
    <Particles name="sparks" rate="8" lifetime="1.8" offset="0 0.3 0" area="0.3" speed="2" spread="25"
               drag="0.5" shape="square" size="0.05" color="#ffc060" glow="1" turbulence="0.4" prewarm="true"/>
    <object name="glow" position="0 1 0">
      <Light kind="point" color="#ffb060" range="11" intensity="1.1" flicker="0.3"/>
    </object>
  </type>

  <!-- A puff of sparks and a chime, which clears itself away. -->
  <type name="sparkle">
    <Particles rate="0" burst="24" lifetime="0.7" offset="0 0.6 0" speed="4" spread="70" size="0.2"
               end_size="0" shape="square" spin="200" acceleration="0 -7 0" color="#ffd45e"/>
    <Sound file="pickup.wav" volume="0.6"/>
    <Lifetime seconds="1"/>
  </type>

  <type name="pickup" extends="planted">
    <PositionalTrigger radius="2.2">
      <on event="entered" spawn="sparkle" destroy="self"/>
    </PositionalTrigger>
    <object name="token">
      <Visual/>
      <Mover spin="0 90 0"/>
      <Tween target="self.position.y" values="1.7; 2.1" repeat="bounce" ease="smooth"/>
    </object>
  </type>

  <type name="firewood" extends="pickup">
    <Visual model="firewood.glb"/>
    <object name="token" scale="1.3"><Visual model="pointer.glb" unlit="true" shadow="false"/></object>
    <on event="entered" add="other.Counter:wood.value"/>
  </type>

  <type name="key" extends="pickup">
    <object name="token">
      <Visual model="key.glb" emissive="#a06a10"/>
      <Tween values="1.1; 1.4"/>
    </object>
    <object name="beam" position="0 22 0">
      <Visual shape="cylinder" scale="0.7 40 0.7" color="#ffe08a70" unlit="true" shadow="false"/>
    </object>
    <on event="entered" call="other.Inventory.give" with="key"/>
  </type>
</types>
