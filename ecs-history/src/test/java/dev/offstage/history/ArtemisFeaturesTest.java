package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Aspect;
import com.artemis.BaseSystem;
import com.artemis.Component;
import com.artemis.EntitySubscription.SubscriptionListener;
import com.artemis.utils.IntBag;
import dev.offstage.core.Core;
import dev.offstage.core.state.Derived;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Corners of Artemis whose meaning depends on the compiler, or on the ids that Offstage has taken over. */
public class ArtemisFeaturesTest {
    public static class Enemy extends Component {
        int health;
    }

    /** Its listener has no use for the system, so a compiler for Java 21 gives it no field that leads there. */
    @Derived
    static class Sounds extends BaseSystem {
        private final List<String> played = new ArrayList<>();

        @Override
        protected void initialize() {
            List<String> speaker = played;
            world.getAspectSubscriptionManager()
                    .get(Aspect.all(Enemy.class))
                    .addSubscriptionListener(new SubscriptionListener() {
                        @Override
                        public void inserted(IntBag entities) {
                            speaker.add("roar");
                        }

                        @Override
                        public void removed(IntBag entities) {
                            speaker.add("groan");
                        }
                    });
        }

        @Override
        protected void processSystem() {}
    }

    private static List<String> soundsOfARewind(History.Builder history) {
        Sounds sounds = new Sounds();
        Game game = new Game(Core.builder(), history, sounds);
        game.tick();
        game.add(game.world.create(), Enemy.class);
        game.tick();
        game.timeline.seek(1);
        return sounds.played;
    }

    @Test
    void mutingASystemMutesItsInnerListeners() {
        assertThat(soundsOfARewind(History.builder())).containsExactly("roar", "groan");
        assertThat(soundsOfARewind(History.builder().mute(Sounds.class))).containsExactly("roar");
    }

    @Test
    void aResetOfIdsIsRewoundLikeAnyChange() {
        Game game = new Game();
        List<Integer> first = List.of(game.world.create(), game.world.create(), game.world.create());
        first.forEach(entity -> game.add(entity, Enemy.class).health = entity);
        game.world.delete(first.get(1));
        game.tick();
        game.world.delete(first.get(0));
        game.world.delete(first.get(2));
        game.tick();
        assertThat(game.world.getEntityManager().reset()).isTrue();
        game.add(game.world.create(), Enemy.class).health = -1;
        game.tick();

        game.timeline.seek(1);
        assertThat(game.get(first.get(2), Enemy.class).health).isEqualTo(first.get(2));
        game.timeline.seek(3);
        assertThat(game.get(first.get(0), Enemy.class).health).isEqualTo(-1);
        assertThat(game.world.create()).isEqualTo(first.get(1));
        game.timeline.seek(1);
        assertThat(List.of(game.world.create(), game.world.create())).containsExactly(first.get(1), first.get(2) + 1);
    }
}
