<game name="The talking door">
  <type name="solid"><Visual/><Physics/></type>

  <screen name="hall">
    <object name="floor" extends="solid" position="0 -0.5 0" scale="30 1 30">
      <Visual color="darkseagreen"/>
    </object>
    <object extends="solid" position="-8 1.5 -5" scale="14 3 0.4"/>
    <object extends="solid" position="8 1.5 -5" scale="14 3 0.4"/>

    <object name="player" tags="player" position="0 0.8 3">
      <Visual shape="capsule" color="royalblue" scale="0.8"/>
      <DynamicPhysics mass="70"/>
      <Controller/>
      <PlayerCamera offset="0 3 9"/>
      <Inventory/>
    </object>

    <object name="key" position="5 0.8 0">
      <Visual color="gold" scale="0.6 0.2 0.1"/>
      <Mover spin="0 120 0"/>
      <PositionalTrigger radius="1"/>
      <on event="entered" call="other.Inventory.give" with="key" destroy="self"/>
    </object>

    <object name="door" position="-1 0 -5">
      <Visual color="sienna" scale="2 3 0.2" offset="1 1.5 0"/>
      <Physics/>
      <Dialogue speaker="Door"/>
      <PositionalTrigger radius="3.5">
        <on event="entered" unless="other.Inventory.items has key"
            call="self.Dialogue.say" with="Halt! I open for nobody.|Nobody without a key, that is."/>
        <on event="entered" if="other.Inventory.items has key" once="true"
            call="self.Dialogue.say" with="Oh, you found it. Come in."
            set="self.rotation.y" to="100" over="1.5"/>
      </PositionalTrigger>
    </object>
  </screen>
</game>
