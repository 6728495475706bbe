<!-- The game is played in the plane of x and y. A ball is a point that casts rays, so each Collider
     is larger than what is drawn by the ball's radius. -->
<types>
  <type name="rail">
    <Visual color="#26307a" emissive="#3346d8" scale="0.3 17.3 0.9"/>
    <Collider size="0.8 40 2"/>
    <Physics/>
  </type>

  <type name="court">
    <object name="camera" position="0 1.5 22.5" rotation="14.6 0 0">
      <Camera fov="46" min_aspect="1.2"/>
      <Shake/>
    </object>
    <object name="light">
      <Light direction="0.35 -0.5 -1" intensity="0.75" color="#dfe6ff"/>
      <Sky zenith="#05061a" horizon="#1b1147" ground="#070a1c" ambient="2.5" haze="0"/>
    </object>
    <object name="stars" position="0 14 -14">
      <Particles rate="40" lifetime="9" prewarm="true" area="76 48 10" direction="0 -1 0" spread="0"
                 speed="0.7" size="0.26" variation="0.7" glow="1" color="#b9c6ff" fade_in="0.3"/>
    </object>
    <object name="floor" position="0 7.65 -0.6">
      <Visual color="#141a45" scale="18.3 17.3 0.2" roughness="0.9"/>
    </object>
    <object name="left" extends="rail" position="-9.15 7.65 0"/>
    <object name="right" extends="rail" position="9.15 7.65 0"/>
    <object name="top" extends="rail" position="0 16.15 0" rotation="0 0 90">
      <Visual scale="0.3 18 0.9"/>
    </object>
  </type>

  <type name="paddle" position="0 0.6 0">
    <Visual shape="capsule" rotation="0 0 90" scale="0.55 1.5 0.55" color="#bff6ff" emissive="#2a8fa8"/>
    <Paddle/>
  </type>

  <type name="ball" tags="ball">
    <Visual shape="sphere" scale="0.5" unlit="true" shadow="false"/>
    <Light kind="point" color="#7df0ff" range="5" intensity="2"/>
    <Particles rate="170" lifetime="0.5" speed="0.5" spread="180" size="0.85" end_size="0.05" glow="1"
               fade_in="0" colors="#d8fbff; #38c8ff; #7a4dff"/>
    <Ball/>
  </type>

  <type name="brick" tags="brick">
    <Visual scale="1.36 0.62 0.7" roughness="0.8"/>
    <Collider size="1.86 1.12 2"/>
    <Physics/>
    <Health max="1"/>
    <Brick/>
  </type>
  <type name="armour" extends="brick">
    <Health max="3"/>
    <Brick points="50"/>
  </type>
  <type name="bomb" extends="brick">
    <Particles rate="25" lifetime="0.6" area="1.3 0.6 0" offset="0 0 0.45" speed="0.8" size="0.45" glow="1" color="#ff9a3c"/>
    <Brick points="25" blast="1.9"/>
  </type>

  <type name="shards">
    <Particles rate="0" burst="26" lifetime="0.8" area="1.3 0.6 0.5" spread="180" speed="7" drag="2.5"
               acceleration="0 -9 0" size="0.24" end_size="0.05" shape="square" spin="400" glow="0.5" fade_in="0"/>
    <Lifetime seconds="0.9"/>
  </type>
  <type name="explosion" extends="shards">
    <Particles burst="70" lifetime="0.55" speed="12" drag="5" acceleration="0 0 0" size="1.6" end_size="0.3" shape="soft"
               glow="1" colors="#fff3c4; #ff9a3c; #c2255c"/>
  </type>

  <type name="gift">
    <Mover velocity="0 -4.5 0" spin="90 160 0"/>
    <Visual scale="0.55"/>
    <Particles rate="30" lifetime="0.5" speed="0.6" size="0.7" end_size="0" glow="1"/>
  </type>
  <type name="wide_gift" extends="gift">
    <Visual color="#69f0ae" emissive="#1f9d62"/>
    <Particles color="#69f0ae"/>
    <Gift power="wide"/>
  </type>
  <type name="split_gift" extends="gift">
    <Visual color="#ffd166" emissive="#b88a1f"/>
    <Particles color="#ffd166"/>
    <Gift power="split"/>
  </type>

  <type name="menu">
    <Panel size="400 0" color="#0b0f2ce6" border_color="#4a5cff80"/>
  </type>
</types>
