package dev.parallax.collectors.aws;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionsTest {
    @ParameterizedTest
    @CsvSource({
        "aws, us-east-1, amazonaws.com, aws-global",
        "aws-cn, cn-northwest-1, amazonaws.com.cn, aws-cn-global",
        "aws-us-gov, us-gov-west-1, amazonaws.com, aws-us-gov-global",
        "aws-eusc, eusc-de-east-1, amazonaws.eu, eusc-de-east-1"
    })
    void eachPartitionHasItsOwnHosts(String partition, String region, String suffix, String global) {
        assertThat(Partitions.regionFor("arn:" + partition + ":iam::123456789012:role/parallax"))
                .isEqualTo(region);
        assertThat(Partitions.endpoint("ec2", region)).hasHost("ec2." + region + "." + suffix);
        assertThat(Partitions.global(region).id()).isEqualTo(global);
    }

    @Test
    void aLabelIsTakenForARegionOnlyIfThePartitionHasIt() {
        assertThat(Partitions.isRegionBeside("eu-west-1", "us-east-1")).isTrue();
        assertThat(Partitions.isRegionBeside("cn-north-1", "us-east-1")).isFalse();
        assertThat(Partitions.isRegionBeside("my-app-1", "us-east-1")).isFalse();
    }
}
