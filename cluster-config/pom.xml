<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.troupe</groupId>
    <artifactId>troupe-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>troupe-cluster-config</artifactId>
  <description>Cluster start-up, default configuration and serialization</description>

  <properties>
    <akka.copies>${project.build.outputDirectory}/dev/troupe/cluster/akka</akka.copies>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.troupe</groupId>
      <artifactId>troupe-engine-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.typesafe.akka</groupId>
      <artifactId>akka-cluster-typed_2.13</artifactId>
    </dependency>
    <dependency>
      <groupId>com.esotericsoftware</groupId>
      <artifactId>kryo</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>com.typesafe.akka</groupId>
      <artifactId>akka-actor-testkit-typed_2.13</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Merging jars into one keeps a single reference.conf. These copies stand in for the ones that are lost. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>copy-akka-defaults</id>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <includes>reference.conf,version.conf</includes>
              <artifactItems>
                <artifactItem>
                  <groupId>com.typesafe.akka</groupId>
                  <artifactId>akka-actor_2.13</artifactId>
                  <version>${akka.version}</version>
                  <outputDirectory>${akka.copies}/actor</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>com.typesafe.akka</groupId>
                  <artifactId>akka-actor-typed_2.13</artifactId>
                  <version>${akka.version}</version>
                  <outputDirectory>${akka.copies}/actor-typed</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>com.typesafe.akka</groupId>
                  <artifactId>akka-stream_2.13</artifactId>
                  <version>${akka.version}</version>
                  <outputDirectory>${akka.copies}/stream</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>com.typesafe.akka</groupId>
                  <artifactId>akka-remote_2.13</artifactId>
                  <version>${akka.version}</version>
                  <outputDirectory>${akka.copies}/remote</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>com.typesafe.akka</groupId>
                  <artifactId>akka-cluster_2.13</artifactId>
                  <version>${akka.version}</version>
                  <outputDirectory>${akka.copies}/cluster</outputDirectory>
                </artifactItem>
                <artifactItem>
                  <groupId>com.typesafe.akka</groupId>
                  <artifactId>akka-cluster-typed_2.13</artifactId>
                  <version>${akka.version}</version>
                  <outputDirectory>${akka.copies}/cluster-typed</outputDirectory>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
