<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/metol">
    <file>panels.ini</file>
    <file>presets.ini</file>
    <file>style.css</file>
  </gresource>
</gresources>
