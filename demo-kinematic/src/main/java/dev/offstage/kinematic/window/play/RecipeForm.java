package dev.offstage.kinematic.window.play;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.plan.Part;
import dev.offstage.kinematic.plan.Recipe;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks the player for a recipe: one that the factory already uses, or one that they type. */
public final class RecipeForm {
    private static final int MOST_SUGGESTIONS = 16;

    private final Session session;
    private @Nullable Consumer<Recipe> answer;
    private List<Recipe> suggestions = List.of();
    private String title = "";
    private String text = "";
    private String problem = "";

    public RecipeForm(Session session) {
        this.session = session;
    }

    public void open(String title, Recipe current, Consumer<Recipe> answer) {
        this.title = title;
        this.answer = answer;
        text = current.isNone() ? "" : current.toString();
        problem = "";
        Stream<Part> here = IntStream.of(session.game().fixturesIn(session.room()))
                .mapToObj(fixture -> session.game().planOf(fixture).part());
        Stream<Part> elsewhere = session.game().plan().rooms().stream()
                .flatMap(room -> room.objects().stream())
                .map(object -> object.part());
        suggestions = Stream.concat(here, elsewhere)
                .map(part -> part instanceof Part.Machine machine ? machine.recipe() : Recipe.NONE)
                .filter(recipe -> !recipe.isNone())
                .distinct()
                .limit(MOST_SUGGESTIONS)
                .toList();
    }

    public boolean isOpen() {
        return answer != null;
    }

    public void close() {
        answer = null;
    }

    /** Takes what was typed. If that is no recipe, the form stays open and says why. */
    public boolean submit(String typed) {
        try {
            choose(Recipe.parse(typed));
            return true;
        } catch (BadInputException e) {
            problem = String.valueOf(e.getMessage());
            return false;
        }
    }

    public void choose(Recipe recipe) {
        Consumer<Recipe> asker = answer;
        close();
        if (asker != null) {
            asker.accept(recipe);
        }
    }

    public String title() {
        return title;
    }

    /** The recipe that the form opened with. */
    public String text() {
        return text;
    }

    public String problem() {
        return problem;
    }

    public List<Recipe> suggestions() {
        return suggestions;
    }
}
