<!-- The game that the address and play script targets run against. -->
<game name="Fuzz" init="yard">
  <include file="types.xml"/>
  <action name="wave" keys="q"/>
  <screen name="yard">
    <object name="player" extends="living" position="1 2 3" tags="hero">
      <Probe friend="cart/wheel" text="hello" counts="1 2 3" file="types.xml"/>
      <Probe name="spare" mood="cross" sides="top left"/>
    </object>
    <object name="cart">
      <Mover velocity="1 0 0"/>
      <object name="wheel" extends="living"/>
    </object>
    <on action="pause" push="menu"/>
  </screen>
  <screen name="menu" blocks_update="true" blocks_input="true">
    <object name="player"><Probe/></object>
    <on action="pause" pop="true"/>
  </screen>
  <screen name="arena">
    <object name="floor" position="0 -0.5 0"><Collider size="20 1 20"/><Physics/></object>
    <object name="crate" position="0 0.6 0"><Visual shape="box"/><DynamicPhysics/></object>
    <object name="ball" position="0 2 0"><Collider shape="sphere"/><DynamicPhysics/></object>
    <object name="timer"><TemporalTrigger delay="0.1"/><Lifetime seconds="0.5"/></object>
    <system class="FrameCounter"/>
  </screen>
</game>
