package dev.offstage.kinematic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The built-in factory ends in one state on every JVM. When its maps, a logical component or the digest itself changes on
 * purpose, take the new value from {@code kinematic run}.
 */
class GoldenDigestTest {
    private static final String AFTER_A_MINUTE = "62675011ee2a7cab";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-Xmixed",
                "-Xint",
                "-Djoml.useMathFma=true -Djoml.fastmath=true",
                "-Duser.language=tr -Dfile.encoding=ISO-8859-1"
            })
    void theBuiltInFactoryHasOneDigestWhateverTheJvmsOptions(String options) throws Exception {
        assertThat(OtherJvm.digestOfRun(List.of(options.split(" ")))).isEqualTo(AFTER_A_MINUTE);
    }
}
