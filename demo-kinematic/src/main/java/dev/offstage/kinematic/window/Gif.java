package dev.offstage.kinematic.window;

import it.unimi.dsi.fastutil.ints.IntList;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * An animated GIF that loops. It stays small because a frame holds only the pixels that have changed. All frames share
 * one palette, so that nothing leaves a trace where it has been.
 */
final class Gif {
    private static final String FORMAT = "javax_imageio_gif_image_1.0";

    /** One more is transparent. */
    private static final int COLOURS = 127;

    private record Changes(IntList places, IntList colours) {}

    private final int width;
    private final int height;
    private final int hundredths;
    private final List<Changes> frames = new ArrayList<>();
    private int[] last = {};

    /** Each frame lasts so many hundredths of a second. */
    Gif(int width, int height, int hundredths) {
        this.width = width;
        this.height = height;
        this.hundredths = hundredths;
    }

    /** Adds a frame of 0xRRGGBB pixels, top row first, which it keeps. */
    void add(int[] pixels) {
        int[] places = IntStream.range(0, pixels.length)
                .filter(place -> frames.isEmpty() || pixels[place] != last[place])
                .toArray();
        frames.add(new Changes(
                IntList.of(places),
                IntList.of(IntStream.of(places).map(place -> pixels[place]).toArray())));
        last = pixels;
    }

    void writeTo(OutputStream bytes) throws IOException {
        ColourTable table = new ColourTable(
                frames.stream().flatMapToInt(frame -> frame.colours().intStream()), COLOURS);
        IndexColorModel model = new IndexColorModel(
                8, COLOURS + 1, Arrays.copyOf(table.colours(), COLOURS + 1), 0, false, COLOURS, DataBuffer.TYPE_BYTE);
        byte[] shown = new byte[width * height];
        Arrays.fill(shown, (byte) COLOURS);
        ImageWriter writer = ImageIO.getImageWritersByFormatName("gif").next();
        ImageWriteParam options = writer.getDefaultWriteParam();
        options.setProgressiveMode(ImageWriteParam.MODE_DISABLED);
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.prepareWriteSequence(null);
            for (int i = 0; i < frames.size(); i++) {
                BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_INDEXED, model);
                image.getRaster().setDataElements(0, 0, width, height, paint(frames.get(i), table, shown));
                IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), options);
                metadata.mergeTree(FORMAT, timing(i == 0));
                writer.writeToSequence(new IIOImage(image, null, metadata), options);
            }
            writer.endWriteSequence();
        } finally {
            writer.dispose();
        }
    }

    /** Brings {@code shown} up to date, and returns the pixels that do so. */
    private static byte[] paint(Changes frame, ColourTable table, byte[] shown) {
        byte[] pixels = new byte[shown.length];
        Arrays.fill(pixels, (byte) COLOURS);
        for (int i = 0; i < frame.places().size(); i++) {
            int place = frame.places().getInt(i);
            byte index = (byte) table.indexOf(frame.colours().getInt(i));
            if (shown[place] != index) {
                shown[place] = index;
                pixels[place] = index;
            }
        }
        return pixels;
    }

    private IIOMetadataNode timing(boolean first) {
        IIOMetadataNode root = new IIOMetadataNode(FORMAT);
        IIOMetadataNode control = child(root, "GraphicControlExtension");
        control.setAttribute("disposalMethod", "doNotDispose");
        control.setAttribute("userInputFlag", "FALSE");
        control.setAttribute("transparentColorFlag", "TRUE");
        control.setAttribute("transparentColorIndex", Integer.toString(COLOURS));
        control.setAttribute("delayTime", Integer.toString(hundredths));
        if (first) {
            IIOMetadataNode loop = child(child(root, "ApplicationExtensions"), "ApplicationExtension");
            loop.setAttribute("applicationID", "NETSCAPE");
            loop.setAttribute("authenticationCode", "2.0");
            loop.setUserObject(new byte[] {1, 0, 0}); // For ever.
        }
        return root;
    }

    private static IIOMetadataNode child(IIOMetadataNode parent, String name) {
        IIOMetadataNode child = new IIOMetadataNode(name);
        parent.appendChild(child);
        return child;
    }
}
