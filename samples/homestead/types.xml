<types>
  <type name="solid">
    <Visual shape="box"/>
    <Physics/>
  </type>

  <!-- Three metres of fence, and a cricket that lives on it. -->
  <type name="fence" extends="solid">
    <Visual model="fence.glb"/>
    <Collider size="3 1.25 0.25" offset="0 0.625 0"/>
    <PositionalAudio file="cricket.wav" play_range="20" stop_range="22" max_volume="0.3"/>
  </type>
  <type name="rail" extends="fence">
    <PositionalAudio remove="true"/>
  </type>

  <type name="crate" position="0 0.45 0">
    <Visual shape="box" texture="crate.png" scale="0.9"/>
    <DynamicPhysics mass="15"/>
  </type>

  <type name="farmer" tags="player">
    <Visual model="farmer.glb"/>
    <Collider shape="capsule" size="0.7 1.7 0.7" offset="0 0.85 0"/>
    <DynamicPhysics mass="70"/>
    <Health max="100"/>
    <Controller speed="5" jump="5" turn="720"/>
    <PlayerCamera offset="0 3.4 7.5" look_at="0 2.4 0" fov="55"/>
  </type>

  <!-- A sheep follows the tastiest grass, which is always a little further round its circle. -->
  <type name="grazing">
    <object name="circle">
      <Mover spin="0 11 0"/>
      <object name="grass" position="2.2 0 0"/>
    </object>
    <object name="sheep" position="1.5 0 1.5">
      <Visual model="sheep.glb"/>
      <Collider shape="sphere" size="1" offset="0 0.5 0"/>
      <DynamicPhysics mass="45"/>
      <Health max="20"/>
      <AI target="circle/grass" speed="0.4" reach="0.3" turn="90"/>
      <TemporalTrigger delay="4" on="1" off="16" repeat="true">
        <PositionalAudio file="bleat.wav" loop="false" play_range="30" max_volume="0.6"/>
      </TemporalTrigger>
    </object>
  </type>

  <type name="tree" extends="solid">
    <Collider shape="cylinder" size="0.6 4 0.6" offset="0 1.6 0"/>
  </type>
  <type name="pine" extends="tree"><Visual model="pine.glb"/></type>
  <type name="oak" extends="tree"><Visual model="oak.glb"/></type>
  <type name="rock" extends="solid"><Visual model="rock.glb"/></type>
  <type name="bush"><Visual model="bush.glb"/></type>
  <type name="grass"><Visual model="grass.glb" shadow="false"/></type>
  <type name="flowers"><Visual model="flowers.glb" shadow="false"/></type>
  <type name="stones"><Visual model="path.glb" shadow="false"/></type>
  <type name="cloud" scale="11"><Visual model="cloud.glb" shadow="false" unlit="true"/></type>
</types>
