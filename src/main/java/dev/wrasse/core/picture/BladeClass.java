package dev.wrasse.core.picture;

import java.util.List;

/** The class ids of a blade mask. */
public final class BladeClass {
  public static final byte BACKGROUND = 0;
  public static final byte BLADE = 1;
  public static final byte ATTACHMENT = 2;
  public static final byte SHAFT = 3;
  public static final List<String> NAMES = List.of("background", "blade", "attachment", "shaft");

  private BladeClass() {}
}
