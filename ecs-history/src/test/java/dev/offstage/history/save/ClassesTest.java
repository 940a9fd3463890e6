package dev.offstage.history.save;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.artemis.World;
import com.artemis.WorldConfigurationBuilder;
import dev.offstage.core.Core;
import dev.offstage.history.Releases;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Saves that pass between releases of a game, each in a class loader that the thread knows nothing of. */
class ClassesTest {
    private static final String WAND = """
            public interface Spell { String cast(); }
            public static class Wand extends Component { public Spell spell; }
            public static void prepare(World world) { world.getMapper(Wand.class); }
            public static void play(World world) { world.getMapper(Wand.class).create(world.create()).spell = heal(); }
            public static String cast(World world) {
                return world.getMapper(Wand.class).get(world.getSystem(Simulation.class).entity(1)).spell.cast();
            }
            """;

    private final World loading = newWorld();

    @TempDir
    Path folder;

    private static World newWorld() {
        return new World(new WorldConfigurationBuilder().with(new Core()).build());
    }

    private static String spell(String name) {
        return "new Spell() { public String cast() { return \"" + name + "\"; } }";
    }

    private Path saveOf(String members) {
        World world = newWorld();
        Releases.call(Releases.compile(folder, WAND + members), "play", world);
        Saves.builder("wands").build().save(world, folder.resolve("a.sav"));
        return folder.resolve("a.sav");
    }

    private Class<?> release(String members) {
        Class<?> game = Releases.compile(folder, WAND + members);
        Releases.call(game, "prepare", loading);
        return game;
    }

    private List<String> load(Path file) {
        return Saves.builder("wands").build().load(loading, file).notes();
    }

    @Test
    void anAnonymousClassIsFoundThroughTheWorldAfterItHasBeenRenumbered() {
        String heal = "static Spell heal() { return " + spell("heal") + "; }";
        Path file = saveOf(heal);
        Class<?> game = release("static Spell hurt() { return " + spell("hurt") + "; }" + heal);
        assertThat(load(file)).isEmpty();
        assertThat(Releases.call(game, "cast", loading)).isEqualTo("heal");
    }

    @Test
    void oneThatHasGainedALikeNeighbourIsRefusedUntilItIsNamed() throws ClassNotFoundException {
        Path file = saveOf("static Spell heal() { return " + spell("heal") + "; }");
        Class<?> game =
                release("static Spell heal() { Spell hurt = " + spell("hurt") + "; return " + spell("heal") + "; }");
        String message = catchThrowable(() -> load(file)).getMessage();
        assertThat(message).contains("Wand.spell holds an anonymous class", "renamed(");
        Saves.builder("wands")
                .renamed(message.split("\"", -1)[1], game.getClassLoader().loadClass("Game$2"))
                .build()
                .load(loading, file);
        assertThat(Releases.call(game, "cast", loading)).isEqualTo("heal");
    }

    @Test
    void twoThatMayHaveChangedPlacesAreReported() {
        Path file = saveOf("static Spell heal() { Spell hurt = " + spell("hurt") + "; return " + spell("heal") + "; }");
        release("static Spell heal() { Spell heal = " + spell("heal") + "; Spell hurt = " + spell("hurt")
                + "; return heal; }");
        assertThat(load(file)).singleElement().asString().contains("one of 2 anonymous classes alike");
    }

    @Test
    void aPrivateConstantOfAnotherClassIsItselfInANewReleaseThatHasChangedIt() {
        String book =
                "static class Book { %s private static final Spell HEAL = %s; } static Spell heal() { return Book.HEAL; }"
                        + " public static Object isHeal(World world) { return world.getMapper(Wand.class).get(4096).spell == Book.HEAL; }";
        Path file = saveOf(book.formatted("", spell("heal")));
        Class<?> game = release(book.formatted("static final Spell HURT = " + spell("hurt") + ";", spell("heal more")));
        assertThat(load(file)).isEmpty();
        assertThat(Releases.call(game, "isHeal", loading)).isEqualTo(true);
    }

    @Test
    void aClassIsFoundThroughTheCodeThatBuiltTheWorld() {
        String heal = "static Spell heal() { return " + spell("heal") + "; }";
        Path file = saveOf(heal);
        Class<?> game = Releases.compile(
                folder,
                WAND + heal
                        + "public static World build() { return new World(new WorldConfigurationBuilder().with(new Core()).build()); }");
        World world = (World) Releases.call(game, "build");
        assertThat(Saves.builder("wands").build().load(world, file).notes()).isEmpty();
        assertThat(Releases.call(game, "cast", world)).isEqualTo("heal");
    }

    @Test
    void aComponentThatCannotBeFoundIsNotPassedOffAsRemoved() {
        String heal = "static Spell heal() { return " + spell("heal") + "; }";
        Path file = saveOf(heal);
        assertThat(load(file)).singleElement().asString().contains("Game$Wand cannot be found", "world.getMapper");
        Class<?> game = release(heal);
        assertThat(load(file)).isEmpty();
        assertThat(Releases.call(game, "cast", loading)).isEqualTo("heal");
    }
}
