package dev.troupe.columnar.function.summary;

import dev.troupe.columnar.expression.Call;
import dev.troupe.columnar.vector.ArrayBuilder;
import dev.troupe.columnar.vector.StructBuilder;
import dev.troupe.columnar.vector.VectorBuilder;
import java.util.Arrays;
import java.util.Random;

/** The method of Ben-Haim and Tom-Tov: each value is a bin, and while there are too many the two closest become one. */
final class HistogramBins implements Summary {
    /** Among equally close bins one pair is drawn, so that evenly spread values do not pile up at one end. The seed is Spark's. */
    private static final long TIE_SEED = 31_183;

    private final int most;
    private final Random ties = new Random(TIE_SEED);
    private double[] centers = {};
    private double[] heights = {};
    private int bins;

    HistogramBins(Call call) {
        most = ((Long) Summaries.constant(call, 1)).intValue();
    }

    @Override
    public void add(Piece piece, VectorBuilder result) {
        if (piece.isFirst()) {
            centers = new double[(int) Math.min(most, piece.total()) + 1];
            heights = new double[centers.length];
            bins = 0;
            ties.setSeed(TIE_SEED);
        }
        for (int i = piece.start(); i < piece.end(); i++) {
            count(Summaries.number(piece.values(), i));
        }
        if (piece.isLast()) {
            append((ArrayBuilder) result);
        }
    }

    private void count(double value) {
        int at = Arrays.binarySearch(centers, 0, bins, value);
        if (at < 0) {
            at = ~at;
            System.arraycopy(centers, at, centers, at + 1, bins - at);
            System.arraycopy(heights, at, heights, at + 1, bins++ - at);
            centers[at] = value;
            heights[at] = 0;
        }
        heights[at]++;
        if (bins > most) {
            mergeClosest();
        }
    }

    private void mergeClosest() {
        int at = 0;
        int tied = 1;
        for (int i = 1; i + 1 < bins; i++) {
            double gap = centers[i + 1] - centers[i];
            double least = centers[at + 1] - centers[at];
            if (gap < least) {
                at = i;
                tied = 1;
            } else if (gap == least && ties.nextDouble() <= 1.0 / ++tied) {
                at = i;
            }
        }
        double height = heights[at] + heights[at + 1];
        centers[at] = centers[at] * (heights[at] / height) + centers[at + 1] / height * heights[at + 1];
        heights[at] = height;
        System.arraycopy(centers, at + 2, centers, at + 1, bins - at - 2);
        System.arraycopy(heights, at + 2, heights, at + 1, bins - at - 2);
        bins--;
    }

    private void append(ArrayBuilder result) {
        StructBuilder bin = (StructBuilder) result.elements();
        for (int i = 0; i < bins; i++) {
            Summaries.appendNumber(bin.field(0), centers[i]);
            Summaries.appendNumber(bin.field(1), heights[i]);
            bin.endRow();
        }
        result.endRow();
    }
}
