<types>
  <!-- It stands at its hinge. -->
  <type name="door" extends="solid">
    <Visual model="door.glb"/>
    <object name="mouth" position="0.65 0.98 0.05" scale="1 0.25 1">
      <Visual shape="sphere" color="#241f1e" scale="0.5 0.3 0.06"/>
      <Tween target="self.scale.y" values="0.25; 1; 0.4; 0.8; 0.25" seconds="0.6" repeat="loop" playing="false"/>
    </object>
  </type>

  <type name="talking_door" extends="door">
    <Sound file="creak.wav" enabled="false"/>
    <Dialogue speaker="The door" color="#33261cf0" text_color="#f2e8d0">
      <on event="started" set="mouth.Tween.playing" to="true"/>
      <on event="finished" set="mouth.Tween.playing" to="false"/>
    </Dialogue>
    <PositionalTrigger radius="4.5">
      <on event="entered" unless="other.Inventory.items has key" call="self.Dialogue.say"
          with="No key, no entry! A wolf took it to the old stones.|
                And I'm freezing. Bring ten bundles of firewood from about the valley.|
                Take the cart, and be back before dark."/>
      <on event="entered" if="other.Inventory.items has key and other.Counter:wood.value below 10"
          call="self.Dialogue.say" with="That's my key! But I said ten bundles, and I can count."/>
      <on event="entered" if="other.Inventory.items has key and other.Counter:wood.value == 10" once="true"
          call="self.Dialogue.say" with="The key and the wood! In you come, and wipe your boots."
          set="self.Sound.enabled" to="true"/>
      <on event="entered" if="other.Inventory.items has key and other.Counter:wood.value == 10" once="true"
          after="0.8" set="self.rotation.y" to="105" over="1.3"/>
    </PositionalTrigger>
  </type>
</types>
