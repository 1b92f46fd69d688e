package dev.parallax.core.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.net.InetAddresses;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressRangeTest {
    @ParameterizedTest
    @CsvSource({
        "10.0.0.0/16,10.0.255.255,true",
        "10.0.0.0/16,10.1.0.0,false",
        "192.0.2.1,192.0.2.1,true",
        "192.0.2.1,192.0.2.0,false",
        "2001:db8::/32,2001:db8:1::1,true",
        "::/0,192.0.2.1,false",
        "0.0.0.0/0,a.example,false"
    })
    void containsItsOwnFamilyAndPrefix(String range, String address, boolean contained) {
        assertThat(AddressRange.parse(range).orElseThrow().contains(address)).isEqualTo(contained);
    }

    @ParameterizedTest
    @ValueSource(strings = {"10.0.0.0/33", "10.0.0.0/-1", "10.0.0.0/", "2001:db8::/129", "a.example"})
    void isNotMadeOfOtherText(String text) {
        assertThat(AddressRange.parse(text)).isEmpty();
    }

    @Property(seed = "53")
    void onlyBitsOfThePrefixMatter(
            @ForAll int base, @ForAll @IntRange(max = 32) int prefix, @ForAll @IntRange(max = 31) int bit) {
        String flipped =
                InetAddresses.fromInteger(base ^ (Integer.MIN_VALUE >>> bit)).getHostAddress();

        assertThat(new AddressRange(InetAddresses.fromInteger(base), prefix).contains(flipped))
                .isEqualTo(bit >= prefix);
    }
}
