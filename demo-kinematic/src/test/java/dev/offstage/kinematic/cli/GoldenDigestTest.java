package dev.offstage.kinematic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.script.Command;
import dev.offstage.kinematic.tiled.TiledWorld;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The built-in factory ends in one state on every JVM. When its maps, a logical component or the digest itself changes on
 * purpose, take the new value from {@code kinematic run}.
 */
class GoldenDigestTest {
    private static final String AFTER_A_MINUTE = "62675011ee2a7cab";

    private static String digestAfter(int ticks) {
        Game game = Game.builder(TiledWorld.builtIn().plan()).build();
        game.apply(new Command.Run(ticks));
        return "%016x".formatted(game.digest());
    }

    @Test
    void theBuiltInFactoryHasItsDigest() {
        assertThat(digestAfter(RunCommand.DEFAULT_TICKS)).isEqualTo(AFTER_A_MINUTE);
    }

    /** Without its own routines for Math's sines and powers, the JVM rounds them as one on another processor may. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "-XX:+UnlockDiagnosticVMOptions -XX:DisableIntrinsic=_dsin,_dcos,_dtan,_dlog,_dlog10,_dexp,_dpow",
                "-Djoml.useMathFma=true -Djoml.fastmath=true -Duser.language=tr -Dfile.encoding=ISO-8859-1"
            })
    void soItHasWhateverTheJvmsOptions(String options) throws Exception {
        assertThat(OtherJvm.digestOfRun(List.of(options.split(" ")))).isEqualTo(AFTER_A_MINUTE);
    }

    @Test
    void theInterpreterAgreesWithTheCompilers() throws Exception {
        assertThat(OtherJvm.digestOfRun(List.of("-Xint"), "--ticks", "300")).isEqualTo(digestAfter(300));
    }
}
