package dev.offstage.kinematic.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.offstage.kinematic.input.BadInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecipeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 ore + 1 coal -> 1 ingot   | 2 ore + 1 coal -> 1 ingot
            ->1 ore                     | -> 1 ore
            1 ingot->                   | 1 ingot ->
            2  iron ore+1 coal → 1 bar  | 2 iron ore + 1 coal -> 1 bar
            1 ore + 2 ore -> 1 blå-bär  | 3 ore -> 1 blå-bär
            """)
    void readsRecipesAsPeopleTypeThem(String typed, String meant) {
        assertThat(Recipe.parse(typed)).hasToString(meant);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 ore                      | one arrow
            1 a -> 1 b -> 1 c          | one arrow
            ->                         | takes nothing and makes nothing
            ore -> 1 ingot             | a count and a name
            2 ore + -> 1 ingot         | a count and a name
            2 ore 1 coal -> 1 ingot    | a count and a name
            0 ore -> 1 ingot           | from 1 to 1000
            -1 ore -> 1 ingot          | from 1 to 1000
            1.5 ore -> 1 ingot         | whole number
            -> 1001 ore                | from 1 to 1000
            -> 600 ore + 600 ore       | from 1 to 1000
            -> 99999999999999999999 a  | too large
            """)
    void refusesBadRecipesWithTheCause(String typed, String cause) {
        assertThatThrownBy(() -> Recipe.parse(typed))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(typed, cause);
    }
}
