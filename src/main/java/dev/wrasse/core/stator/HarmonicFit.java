package dev.wrasse.core.stator;

import java.util.List;
import org.hipparchus.linear.CholeskyDecomposition;
import org.hipparchus.linear.DecompositionSolver;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealVector;
import org.hipparchus.util.FastMath;

/** A least-squares fit of an offset, a sine and its harmonics to every phase at one frequency. */
final class HarmonicFit {
  private HarmonicFit() {}

  /** The energy that the fit explains, summed over phases that have zero mean. */
  static double explained(Waveform waveform, double frequencyHz, List<Integer> harmonics) {
    int terms = 1 + 2 * harmonics.size();
    int highest = harmonics.get(harmonics.size() - 1);
    double[][] gram = new double[terms][terms];
    double[][] projections = new double[waveform.phases().size()][terms];
    double[] basis = new double[terms];
    basis[0] = 1;
    for (int i = 0; i < waveform.length(); i++) {
      double angleRad = 2 * Math.PI * frequencyHz * i / waveform.rateHz();
      double cos1 = FastMath.cos(angleRad);
      double sin1 = FastMath.sin(angleRad);
      double cos = 1;
      double sin = 0;
      for (int order = 1, term = 1; order <= highest; order++) {
        double turned = cos * cos1 - sin * sin1;
        sin = sin * cos1 + cos * sin1;
        cos = turned;
        if (order == harmonics.get(term / 2)) {
          basis[term++] = cos;
          basis[term++] = sin;
        }
      }
      for (int row = 0; row < terms; row++) {
        for (int column = row; column < terms; column++) {
          gram[row][column] += basis[row] * basis[column];
        }
        for (int phase = 0; phase < projections.length; phase++) {
          projections[phase][row] += basis[row] * waveform.phases().get(phase)[i];
        }
      }
    }
    return solvedEnergy(gram, projections);
  }

  private static double solvedEnergy(double[][] upperGram, double[][] projections) {
    for (int row = 0; row < upperGram.length; row++) {
      // A trace of ridge keeps a harmonic at the Nyquist frequency from making the system singular.
      upperGram[row][row] += 1e-9 * upperGram[0][0];
      for (int column = 0; column < row; column++) {
        upperGram[row][column] = upperGram[column][row];
      }
    }
    DecompositionSolver solver =
        new CholeskyDecomposition(MatrixUtils.createRealMatrix(upperGram)).getSolver();
    double energy = 0;
    for (double[] projection : projections) {
      RealVector vector = MatrixUtils.createRealVector(projection);
      energy += solver.solve(vector).dotProduct(vector);
    }
    return energy;
  }
}
