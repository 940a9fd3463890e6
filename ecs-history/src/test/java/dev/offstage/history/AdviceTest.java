package dev.offstage.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.artemis.Component;
import dev.offstage.OffstageException;
import dev.offstage.core.Core;
import dev.offstage.core.StateModel;
import dev.offstage.core.state.Immutable;
import dev.offstage.core.state.Shared;
import dev.offstage.history.check.Audit;
import dev.offstage.history.save.Saves;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Follows each fix that a refusal names, and then the next refusal's if there is one, until the game rewinds and loads. */
public class AdviceTest {
    public static class Holder extends Component {
        Object value;
    }

    public static class TransientHolder extends Component {
        transient Object value;
    }

    static final class Mine {
        int depth;
    }

    @Shared
    static final class Banner {}

    @Immutable
    static final class Knot {
        final Object other;

        Knot(Knot other) {
            this.other = other == null ? new Knot(this) : other;
        }
    }

    /** What a game can do about a value, by the words that advise it. */
    private enum Fix {
        SHARED("mark it shared"),
        DERIVED("derived"),
        IMMUTABLE("mark the field immutable"),
        KEY("give it one with StateModel.shared"),
        TRANSIENT("or transient"),
        ALLOW("Saves.Builder.allow"),
        SERIALIZER("give it a serializer");

        final String words;

        Fix(String words) {
            this.words = words;
        }
    }

    private static Map<String, Object> awkward() {
        List<String> captured = new ArrayList<>();
        return Map.of(
                "a closed class", new File("map.tmx"),
                "a view", Collections.unmodifiableList(new ArrayList<>(List.of("a"))),
                "a lambda with state", (Runnable) captured::clear,
                "a lambda without a key", (Runnable) () -> {},
                "a shared object without a key", new Banner(),
                "an undeclared class", new Mine(),
                "an immutable cycle", new Knot(null));
    }

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> everyFixLeadsToAGameThatRewindsAndLoads() {
        return awkward().entrySet().stream()
                .map(it -> DynamicTest.dynamicTest(it.getKey(), () -> {
                    assertThat(refusal(it.getValue(), Set.of())).isPresent();
                    follow(it.getValue(), Set.of());
                }));
    }

    private void follow(Object value, Set<Fix> applied) {
        refusal(value, applied).ifPresent(message -> {
            List<Fix> advised = Arrays.stream(Fix.values())
                    .filter(fix -> message.contains(fix.words))
                    .toList();
            assertThat(advised)
                    .as("after %s: %s", applied, message)
                    .isNotEmpty()
                    .noneMatch(applied::contains);
            advised.forEach(fix -> follow(
                    value, Stream.concat(applied.stream(), Stream.of(fix)).collect(Collectors.toSet())));
        });
    }

    private Optional<String> refusal(Object value, Set<Fix> fixes) {
        Class<? extends Component> type = fixes.contains(Fix.TRANSIENT) ? TransientHolder.class : Holder.class;
        Core.Builder core = Core.builder().state(state -> {
            if (fixes.contains(Fix.DERIVED)) {
                state.derived(type, "value");
            } else if (fixes.contains(Fix.SHARED)) {
                state.shared(type, "value");
            } else if (fixes.contains(Fix.IMMUTABLE)) {
                state.immutable(type, "value");
            }
            if (fixes.contains(Fix.KEY)) {
                state.shared("it", value);
            }
            if (fixes.contains(Fix.SERIALIZER)) {
                state.encoded(
                        File.class,
                        file -> file.getPath().getBytes(StandardCharsets.UTF_8),
                        bytes -> new File(new String(bytes, StandardCharsets.UTF_8)));
            }
        });
        Saves saves = (fixes.contains(Fix.ALLOW)
                        ? Saves.builder("advice").allow(value.getClass())
                        : Saves.builder("advice"))
                .build();
        Game game = new Game(core, History.builder());
        int entity = game.world.create();
        if (game.add(entity, type) instanceof Holder holder) {
            holder.value = value;
        } else {
            game.get(entity, TransientHolder.class).value = value;
        }
        try {
            game.tick();
            long digest = game.simulation.digest();
            game.world.delete(entity);
            game.tick();
            game.timeline.seek(1);
            assertThat(game.simulation.digest()).isEqualTo(digest);
            saves.save(game.world, folder.resolve("a.sav"));
            Game other = new Game(core, History.builder());
            saves.load(other.world, folder.resolve("a.sav"));
            assertThat(fixes.contains(Fix.TRANSIENT) || other.simulation.digest() == digest)
                    .isTrue();
            return Optional.empty();
        } catch (OffstageException refused) {
            return Optional.of(refused.getMessage());
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bothFixesForAnObjectWithSeveralHoldersWork(boolean track) {
        Function<Consumer<StateModel>, Game> start =
                description -> new Game(Core.builder().state(description), History.builder());
        Mine mine = new Mine();
        Consumer<StateModel> fix = track ? state -> state.track("mine", mine) : state -> state.shared("mine", mine);
        Game careless = start.apply(state -> {});
        Game mended = start.apply(fix);
        for (Game game : List.of(careless, mended)) {
            game.add(game.world.create(), Holder.class).value = mine;
            game.add(game.world.create(), Holder.class).value = mine;
        }
        assertThat(Audit.start(careless.world).problems().toString()).contains("mark it shared", "or track it");
        assertThat(Audit.start(mended.world).problems()).isEmpty();
        Saves saves = Saves.builder("advice").build();
        saves.save(mended.world, folder.resolve("a.sav"));
        mine.depth = 4;
        saves.load(mended.world, folder.resolve("a.sav"));
        assertThat(List.of(mended.get(4096, Holder.class).value, mended.get(4097, Holder.class).value))
                .containsOnly(mine);
        assertThat(mine.depth).isEqualTo(track ? 0 : 4);
    }
}
