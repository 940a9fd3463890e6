package dev.offstage.kinematic.plan;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a machine takes and makes, such as {@code 2 ore + 1 coal -> 1 ingot}. Products are launched in order. */
public record Recipe(List<Term> inputs, List<Term> outputs) {
    /** Of a machine that has not been given a recipe, and stands idle. */
    public static final Recipe NONE = new Recipe(List.of(), List.of());

    private static final Pattern ARROW = Pattern.compile("->|→");
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{N}_'.-]*+");
    private static final int LONGEST_NAME = 100;

    /** So many of one resource. */
    public record Term(int count, String resource) {
        public Term {
            Numbers.require("the count of " + resource, count, 1, Limits.RECIPE_COUNT);
        }

        @Override
        public String toString() {
            return count + " " + resource;
        }
    }

    public Recipe {
        inputs = merged(inputs);
        outputs = merged(outputs);
    }

    public static Recipe parse(String text) {
        return BadInputException.within("bad recipe " + Words.quote(text), () -> {
            String[] sides = ARROW.split(text, 3);
            if (sides.length != 2) {
                throw new BadInputException("it needs one arrow, as in \"2 ore + 1 coal -> 1 ingot\"");
            }
            Recipe recipe = new Recipe(terms(sides[0]), terms(sides[1]));
            if (recipe.isNone()) {
                throw new BadInputException("it takes nothing and makes nothing");
            }
            return recipe;
        });
    }

    public boolean isNone() {
        return inputs.isEmpty() && outputs.isEmpty();
    }

    @Override
    public String toString() {
        return (side(inputs) + " -> " + side(outputs)).strip();
    }

    private static String side(List<Term> terms) {
        return terms.stream().map(Term::toString).collect(Collectors.joining(" + "));
    }

    private static List<Term> terms(String side) {
        String tidy = Words.tidy(side);
        if (tidy.isEmpty()) {
            return List.of();
        }
        String[] terms = tidy.split("\\+", Limits.RECIPE_TERMS + 1);
        Numbers.require("the number of resources on one side", terms.length, 0, Limits.RECIPE_TERMS);
        return Stream.of(terms).map(term -> term(term.strip())).toList();
    }

    private static Term term(String text) {
        String[] parts = text.split(" ", 2);
        if (parts.length != 2
                || !Numbers.isNumber(parts[0])
                || parts[1].length() > LONGEST_NAME
                || !Stream.of(parts[1].split(" ")).allMatch(WORD.asMatchPredicate())) {
            throw new BadInputException("expected a count and a name, such as \"2 ore\", between the signs, but found "
                    + Words.quote(text));
        }
        return new Term(Numbers.parseWhole("the count of " + parts[1], parts[0]), parts[1]);
    }

    private static List<Term> merged(List<Term> terms) {
        Map<String, Term> byResource = new LinkedHashMap<>();
        for (Term term : terms) {
            byResource.merge(term.resource(), term, (a, b) -> new Term(a.count() + b.count(), a.resource()));
        }
        return List.copyOf(byResource.values());
    }
}
