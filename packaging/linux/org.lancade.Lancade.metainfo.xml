<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.lancade.Lancade</id>
  <name>Lancade</name>
  <summary>Party games with no accounts and no set-up</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Lancade is a party arcade. Click Host, and friends on your network see the room and click to join.
      Friends elsewhere join with a code, and bots fill the empty seats.
    </p>
    <p>Its games are Tiled Snake, Light Cycles, Hide and Seek, Flashlight Tag and Dragon Arena.</p>
  </description>
  <launchable type="desktop-id">org.lancade.Lancade.desktop</launchable>
  <provides>
    <binary>lancade</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>gamepad</control>
  </supports>
  <content_rating type="oars-1.1">
    <content_attribute id="violence-cartoon">mild</content_attribute>
    <content_attribute id="violence-fantasy">mild</content_attribute>
    <content_attribute id="social-chat">intense</content_attribute>
  </content_rating>
  <releases>
    <release version="@NUMBER@" date="@DATE@"/>
  </releases>
</component>
