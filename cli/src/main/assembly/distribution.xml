<?xml version="1.0" encoding="UTF-8"?>
<!-- The launcher with its jars and the manual: all that a machine with a JDK needs. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>distribution</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <files>
    <file>
      <source>${project.basedir}/../troupe</source>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../scripts/find-jdk</source>
      <outputDirectory>scripts</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
    <file>
      <source>${project.basedir}/../LICENSE</source>
    </file>
    <file>
      <source>${project.basedir}/../README.md</source>
    </file>
    <file>
      <source>${project.basedir}/../CHANGELOG.md</source>
    </file>
  </files>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../docs</directory>
      <outputDirectory>docs</outputDirectory>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
    </dependencySet>
  </dependencySets>
</assembly>
