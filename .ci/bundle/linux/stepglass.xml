<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-stepglass">
    <comment>Stepglass document</comment>
    <icon name="stepglass"/>
    <glob pattern="*.stepglass"/>
  </mime-type>
</mime-info>
