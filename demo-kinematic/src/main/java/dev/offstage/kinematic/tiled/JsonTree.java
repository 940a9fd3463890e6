package dev.offstage.kinematic.tiled;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.filter.FilteringParserDelegate;
import com.fasterxml.jackson.core.filter.TokenFilter;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Parses Tiled's JSON, leaving out tile data, which is most of a large map. */
final class JsonTree {
    /** A group layer takes two levels: its object and its list of layers. */
    private static final int DEEPEST = 2 * Limits.NESTING + 16;

    private final ObjectMapper mapper = new ObjectMapper(JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            // So that NaN is refused later, with the object that holds it.
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(
                    StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
            .build());

    private interface Source {
        JsonParser open() throws IOException;
    }

    JsonNode parse(byte[] bytes) {
        return parse(() -> mapper.createParser(bytes));
    }

    JsonNode parse(String text) {
        return parse(() -> mapper.createParser(text));
    }

    private JsonNode parse(Source source) {
        try (JsonParser whole = source.open();
                JsonParser filtered = new FilteringParserDelegate(
                        whole, new WithoutTileData(), TokenFilter.Inclusion.INCLUDE_NON_NULL, true)) {
            JsonNode root = mapper.readTree(filtered);
            if (whole.nextToken() != null) {
                throw new BadInputException("line " + whole.currentLocation().getLineNr()
                        + ": there is more text after the end of the JSON");
            }
            return root == null ? MissingNode.getInstance() : root;
        } catch (StreamConstraintsException e) {
            throw new BadInputException("a value is too long, or nested deeper than the limit of " + Limits.NESTING, e);
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + ": ";
            String cause =
                    e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for \\w+ starting) at.*|\\n.*", "");
            throw new BadInputException(line + "the JSON is damaged or cut short: " + cause, e);
        } catch (IOException e) {
            throw new BadInputException("the JSON is damaged: " + e.getMessage(), e);
        }
    }

    private static final class WithoutTileData extends TokenFilter {
        @Override
        public @Nullable TokenFilter includeProperty(String name) {
            return name.equals("data") || name.equals("chunks") ? null : this;
        }
    }
}
