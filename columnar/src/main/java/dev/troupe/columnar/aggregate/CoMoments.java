package dev.troupe.columnar.aggregate;

import dev.troupe.columnar.memory.Reservation;
import dev.troupe.columnar.vector.BytesVector;
import dev.troupe.columnar.vector.DoubleVector;
import dev.troupe.columnar.vector.StructVector;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.columnar.vector.Vectors;

/** What {@link Moments} keeps, for pairs {@code (y, x)}, with the sum of the products of their deviations. */
final class CoMoments extends DoubleTuples {
    static final int COUNT = 0;
    static final int MEAN_Y = 1;
    static final int MEAN_X = 2;
    static final int SQUARES_Y = 3;
    static final int SQUARES_X = 4;
    static final int PRODUCTS = 5;
    private static final int WIDTH = 6;

    CoMoments(Reservation memory) {
        super(WIDTH, memory);
    }

    /** Each value is a pair, or a whole tuple to merge. */
    @Override
    void fold(Groups groups, Vector values) {
        int[] ids = groups.ids();
        if (values instanceof StructVector pairs) {
            double[] ys = ((DoubleVector) pairs.field(0)).values();
            double[] xs = ((DoubleVector) pairs.field(1)).values();
            for (int i = 0; i < groups.rowCount(); i++) {
                add(ids[i] * WIDTH, ys[i], xs[i]);
            }
        } else {
            BytesVector parts = Vectors.flat(values, groups.rowCount(), scratch);
            for (int i = 0; i < groups.rowCount(); i++) {
                merge(ids[i] * WIDTH, parts.data(), parts.starts()[i]);
            }
        }
    }

    private void add(int at, double y, double x) {
        double count = ++cells[at + COUNT];
        double deltaY = y - cells[at + MEAN_Y];
        double deltaX = x - cells[at + MEAN_X];
        cells[at + MEAN_Y] += deltaY / count;
        cells[at + MEAN_X] += deltaX / count;
        cells[at + SQUARES_Y] += deltaY * (y - cells[at + MEAN_Y]);
        cells[at + SQUARES_X] += deltaX * (x - cells[at + MEAN_X]);
        cells[at + PRODUCTS] += deltaY * (x - cells[at + MEAN_X]);
    }

    private void merge(int at, byte[] data, int start) {
        double own = cells[at + COUNT];
        if (own == 0) {
            for (int i = 0; i < WIDTH; i++) {
                cells[at + i] = field(data, start, i);
            }
            return;
        }
        double other = field(data, start, COUNT);
        double deltaY = field(data, start, MEAN_Y) - cells[at + MEAN_Y];
        double deltaX = field(data, start, MEAN_X) - cells[at + MEAN_X];
        double stepY = deltaY / (own + other);
        double stepX = deltaX / (own + other);
        cells[at + COUNT] += other;
        cells[at + MEAN_Y] += stepY * other;
        cells[at + MEAN_X] += stepX * other;
        cells[at + SQUARES_Y] += field(data, start, SQUARES_Y) + deltaY * stepY * own * other;
        cells[at + SQUARES_X] += field(data, start, SQUARES_X) + deltaX * stepX * own * other;
        cells[at + PRODUCTS] += field(data, start, PRODUCTS) + deltaY * stepX * own * other;
    }
}
