package dev.wrasse.agent.dam;

import dev.wrasse.agent.api.Refusal;
import dev.wrasse.agent.site.LensFile;
import dev.wrasse.agent.site.SiteFile;
import dev.wrasse.core.geometry.Lens;
import dev.wrasse.core.geometry.Pinhole;
import dev.wrasse.core.picture.Size;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The camera's lens: calibrated if the site has done that, and otherwise from its field of view.
 */
final class Optics {
  private final @Nullable Lens calibrated;
  private final double fieldOfViewDeg;

  Optics(SiteFile file) {
    String calibration = file.site().camera().calibration();
    calibrated = calibration == null ? null : LensFile.read(file.resolve(calibration)).lens();
    fieldOfViewDeg = file.site().camera().fieldOfViewDeg();
  }

  Lens lensFor(Size video) {
    if (calibrated == null) {
      return Lens.ideal(Pinhole.withFieldOfView(video, fieldOfViewDeg));
    }
    if (!suits(video)) {
      throw new Refusal(
          "the calibration is for "
              + calibrated.pinhole().size()
              + " but the camera sends "
              + video
              + "; calibrate again");
    }
    return calibrated;
  }

  boolean suits(Size video) {
    return calibrated == null || video.hasShapeOf(calibrated.pinhole().size());
  }

  boolean isCalibrated() {
    return calibrated != null;
  }

  List<String> assumptions() {
    return calibrated != null
        ? List.of()
        : List.of(
            String.format(
                Locale.ROOT,
                "the camera is not calibrated, so its field of view is taken to be %.0f degrees",
                fieldOfViewDeg));
  }
}
