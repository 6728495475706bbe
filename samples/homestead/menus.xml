<types>
  <type name="plate">
    <Panel padding="12" gap="6" radius="12" border="0" color="#33261cb8"/>
  </type>
  <type name="heading"><Label font_size="40" bold="true" color="#ffd978"/></type>
  <type name="remark"><Label font_size="20" color="#f2e8d0"/></type>
  <type name="choice"><Button color="#6f4b33"/></type>

  <type name="menu">
    <Panel stretch="both" color="#1c142a66"/>
    <object name="box">
      <Panel color="#33261cf0" size="400 0"/>
      <object name="heading" extends="heading"/>
      <object name="remark" extends="remark"/>
      <object name="first" extends="choice"/>
      <object name="again" extends="choice">
        <Button text="Start again"><on event="clicked" switch_all="valley"/></Button>
      </object>
      <object name="leave" extends="choice">
        <Button text="Title screen"><on event="clicked" switch_all="title"/></Button>
      </object>
    </object>
  </type>
  <type name="ending" extends="menu">
    <Sound file="lament.wav"/>
    <object name="box"><object name="first" remove="true"/></object>
  </type>

  <screen name="title">
    <include file="land.xml"/>
    <object name="weather">
      <Sky zenith="#4660b0" horizon="#ffb98a" ground="#6a5a58" ambient="1.4" ambient_occlusion="1" glow="0.4" haze="330" haze_start="30"/>
      <Light color="#ffc68e" intensity="1.15" direction="0.72 -0.3 -0.6" shadow_distance="40"/>
      <Music file="tune.wav" loop="true" volume="0.7"/>
    </object>
    <object name="door" position="-7.5 0.3 -5" rotation="0 22 0">
      <object extends="door" position="-0.65 0 2.05"/>
    </object>
    <object position="-12.25 0.15 1.93" rotation="0 -122 0">
      <Visual model="farmer.glb"/>
      <Animator clip="sit"/>
    </object>
    <object name="cart" extends="cart" position.x="0.5" position.z="2" rotation="0 145 0"/>
    <object name="eye" position="-3 3 16" rotation="-1 0 0">
      <Camera fov="46" min_aspect="1"/>
      <Tween target="self.position.x" values="-3; -5" seconds="20" repeat="bounce" ease="smooth"/>
    </object>
    <object name="name">
      <Panel anchor="top" color="#00000000" gap="0">
        <Label text="HOMESTEAD" font_size="80" bold="true" color="#fff0cf"/>
      </Panel>
    </object>
    <object name="story" extends="plate remark">
      <Panel anchor="bottom" offset="0 -76"/>
      <Label text="Your own front door has locked you out, and night is coming."/>
    </object>
    <object name="menu">
      <Panel anchor="bottom" layout="row" padding="8" color="#00000000">
        <Button text="Play" color="#33261cf0"><on event="clicked" switch="valley"/></Button>
        <Button text="Quit" color="#33261cf0"><on event="clicked" quit="true"/></Button>
      </Panel>
    </object>
  </screen>

  <screen name="pause" blocks_update="true" blocks_input="true">
    <object name="menu" extends="menu">
      <object name="box">
        <object name="heading"><Label text="Paused"/></object>
        <object name="remark"><Label text="The fire heals you. Wolves dislike being hit, and being run over."/></object>
        <object name="first">
          <Button text="Resume" shortcut="pause"><on event="clicked" pop="true"/></Button>
        </object>
      </object>
    </object>
  </screen>

  <screen name="won" blocks_update="true" blocks_input="true">
    <object name="menu" extends="ending">
      <Sound file="fanfare.wav"/>
      <Panel layout="free" padding="40" color="#00000000"/>
      <object name="box">
        <Panel anchor="right"/>
        <object name="heading"><Label text="Home at last"/></object>
        <object name="remark">
          <Label remove="true"/>
          <Readout format="You got in with {valley/daylight.Counter.value|clock} of daylight to spare." font_size="20" color="#f2e8d0"/>
        </object>
      </object>
    </object>
  </screen>

  <screen name="mauled" blocks_update="true" blocks_input="true">
    <object name="menu" extends="ending">
      <object name="box">
        <object name="heading"><Label text="Wolves!"/></object>
        <object name="remark"><Label text="Swing at them with F, or outrun them in the cart."/></object>
      </object>
    </object>
  </screen>

  <screen name="benighted" blocks_update="true" blocks_input="true">
    <object name="menu" extends="ending">
      <object name="box">
        <object name="heading"><Label text="Night fell"/></object>
        <object name="remark"><Label text="The door has gone to sleep. The cart is twice as quick as walking."/></object>
      </object>
    </object>
  </screen>
</types>
