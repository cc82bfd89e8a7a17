package dev.troupe.columnar.vector;

import java.util.Arrays;

/**
 * The arrays behind one producer's output vector, reused from batch to batch. Each method returns the same array as
 * last time if it is long enough, with whatever it held. They are the size of a batch, so they are not reserved.
 */
public final class Scratch {
    private long[] longs = {};
    private long[] highs = {};
    private double[] doubles = {};
    private int[] starts = {};
    private int[] ends = {};
    private int[] ids = {};
    private byte[] bytes = {};
    private boolean[] nulls = {};
    private Scratch[] children = {};

    /** The arrays of a child vector. */
    public Scratch child(int index) {
        while (children.length <= index) {
            children = Arrays.copyOf(children, children.length + 1);
            children[children.length - 1] = new Scratch();
        }
        return children[index];
    }

    public long[] longs(int count) {
        if (longs.length < count) {
            longs = new long[grown(longs.length, count)];
        }
        return longs;
    }

    public long[] highs(int count) {
        if (highs.length < count) {
            highs = new long[grown(highs.length, count)];
        }
        return highs;
    }

    public double[] doubles(int count) {
        if (doubles.length < count) {
            doubles = new double[grown(doubles.length, count)];
        }
        return doubles;
    }

    public int[] starts(int count) {
        if (starts.length < count) {
            starts = new int[grown(starts.length, count)];
        }
        return starts;
    }

    public int[] ends(int count) {
        if (ends.length < count) {
            ends = new int[grown(ends.length, count)];
        }
        return ends;
    }

    public int[] ids(int count) {
        if (ids.length < count) {
            ids = new int[grown(ids.length, count)];
        }
        return ids;
    }

    public boolean[] nulls(int count) {
        if (nulls.length < count) {
            nulls = new boolean[grown(nulls.length, count)];
        }
        return nulls;
    }

    /** Unlike the others, keeps its content when it grows: a writer of strings cannot know their length ahead. */
    public byte[] bytes(int count) {
        if (bytes.length < count) {
            bytes = Arrays.copyOf(bytes, grown(bytes.length, count));
        }
        return bytes;
    }

    private static int grown(int length, int needed) {
        return Math.max(needed, length + (length >> 1));
    }
}
