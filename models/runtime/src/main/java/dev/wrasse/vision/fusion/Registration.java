package dev.wrasse.vision.fusion;

import dev.wrasse.core.geometry.Homography;
import org.jspecify.annotations.Nullable;

/** Where the first view's pixels lie in another view, or else why that is not known. */
public record Registration(@Nullable Homography fromFirst, @Nullable String rejection) {
  static Registration accepted(Homography fromFirst) {
    return new Registration(fromFirst, null);
  }

  static Registration rejected(String reason) {
    return new Registration(null, reason);
  }
}
