<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.parallax</groupId>
    <artifactId>parallax</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>dist</artifactId>
  <packaging>pom</packaging>
  <description>The release archive</description>

  <dependencies>
    <!-- Only for the order of the build: the archive comes after all that goes in. -->
    <dependency>
      <groupId>dev.parallax</groupId>
      <artifactId>cli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.parallax</groupId>
      <artifactId>probe-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.parallax</groupId>
      <artifactId>diagnosis-service</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.parallax</groupId>
      <artifactId>notifier-service</artifactId>
    </dependency>
  </dependencies>

  <build>
    <finalName>parallax-${project.version}</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/assembly/release.xml</descriptor>
              </descriptors>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <tarLongFileMode>posix</tarLongFileMode>
              <!-- Or root, unpacking it, would hand the files to whoever has the builder's id. -->
              <overrideUid>0</overrideUid>
              <overrideGid>0</overrideGid>
              <overrideUserName>root</overrideUserName>
              <overrideGroupName>root</overrideGroupName>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
