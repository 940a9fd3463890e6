package dev.offstage.kinematic.tiled;

import dev.offstage.kinematic.input.BadInputException;
import dev.offstage.kinematic.input.Limits;
import dev.offstage.kinematic.input.Numbers;
import dev.offstage.kinematic.input.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.StringTokenizer;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** Decodes the cells of a tile layer, or of one chunk of an infinite map's layer. */
final class TileData {
    private TileData() {}

    /** Returns the gid of each cell, row by row, with the bits that say how it is flipped. */
    static int[] gids(Node layer, Node chunk) {
        double cells = (double) chunk.whole("width", 0) * chunk.whole("height", 0);
        Numbers.require("the number of cells", cells, 0, Limits.CELLS);
        int[] gids = new int[(int) cells];
        try {
            if (layer.text("encoding").equals("base64")) {
                byte[] bytes = unpacked(chunk.text("data"), layer.text("compression"), 4 * gids.length);
                requireAll(bytes.length / 4, gids);
                ByteBuffer.wrap(bytes)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asIntBuffer()
                        .get(gids);
            } else {
                StringTokenizer numbers = new StringTokenizer(chunk.text("data"), ", \t\r\n");
                requireAll(numbers.countTokens(), gids);
                for (int i = 0; i < gids.length; i++) {
                    gids[i] = Integer.parseUnsignedInt(numbers.nextToken());
                }
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new BadInputException("its tile data is damaged: " + e.getMessage(), e);
        }
        return gids;
    }

    private static byte[] unpacked(String base64, String compression, int length) throws IOException {
        InputStream packed = new ByteArrayInputStream(Base64.getMimeDecoder().decode(base64));
        try (InputStream in = switch (compression) {
            case "" -> packed;
            case "zlib" -> new InflaterInputStream(packed);
            case "gzip" -> new GZIPInputStream(packed);
            default ->
                throw new BadInputException(
                        "its tiles are compressed with " + Words.quote(compression)
                                + ", so its walls cannot be read; in the map's properties, choose CSV or zlib as the tile layer format");
        }) {
            return in.readNBytes(length);
        }
    }

    private static void requireAll(int found, int[] gids) {
        if (found != gids.length) {
            throw new BadInputException("its tile data is damaged: it has " + found + " cells of " + gids.length);
        }
    }
}
