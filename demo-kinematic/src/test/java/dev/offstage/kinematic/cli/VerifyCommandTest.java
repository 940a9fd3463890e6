package dev.offstage.kinematic.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.utils.IntBag;
import dev.offstage.kinematic.component.Machine;
import dev.offstage.kinematic.factory.Game;
import dev.offstage.kinematic.plan.WorldPlan;
import dev.offstage.kinematic.script.Detail;
import dev.offstage.kinematic.script.Script;
import dev.offstage.kinematic.tiled.TiledWorld;
import dev.offstage.kinematic.view.Animation;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class VerifyCommandTest {
    private final StringWriter out = new StringWriter();

    /** Wrong on purpose: stock changes the capacity of a machine, but only of one that is being drawn. */
    private static final class StageFright extends BaseSystem {
        @Override
        protected void processSystem() {
            IntBag drawn = world.getAspectSubscriptionManager()
                    .get(Aspect.all(Animation.class, Machine.class))
                    .getEntities();
            for (int i = 0; i < drawn.size(); i++) {
                Machine machine = world.getMapper(Machine.class).get(drawn.get(i));
                if (machine.storage.length > 0 && machine.storage[0] > 1) {
                    machine.input = new Machine.Input(machine.input.needs(), 7);
                }
            }
        }
    }

    private static Game.Builder faulty(WorldPlan plan) {
        return Game.builder(plan).with(configuration -> configuration.with(new StageFright()));
    }

    private int verify(VerifyCommand command, String... arguments) {
        PrintWriter writer = new PrintWriter(out);
        int status = new CommandLine(command)
                .setOut(writer)
                .setErr(new PrintWriter(new StringWriter()))
                .execute(arguments);
        writer.flush();
        return status;
    }

    @Test
    void theBuiltInFactoryDoesNotDiverge() {
        assertThat(verify(new VerifyCommand(), "--scripts", "20", "--seed", "1"))
                .as("%s", out)
                .isZero();
        assertThat(out.toString()).startsWith("No divergence in 20 scripts");
    }

    @Test
    void aDivergenceIsPrintedAsAShortScriptThatReplaysIt() {
        int status = verify(new VerifyCommand(VerifyCommandTest::faulty), "--scripts", "2");

        Script printed = Script.parse("output", out.toString());
        assertThat(status).isEqualTo(1);
        assertThat(out.toString()).contains("capacity");
        assertThat(printed.commands()).hasSizeBetween(1, 3);
        assertThat(digest(printed, Detail.AUTO)).isNotEqualTo(digest(printed, Detail.REAL));
    }

    private static long digest(Script script, Detail detail) {
        Game game = faulty(TiledWorld.builtIn().plan())
                .detail(detail)
                .unlimitedHistory()
                .build();
        script.play(game::apply);
        return game.digest();
    }
}
