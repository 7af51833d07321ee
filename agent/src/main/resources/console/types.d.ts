// The parts of the API's answers that the console reads. openapi.yaml describes them in full.

interface Spot {
  across: number;
  down: number;
}
interface Point {
  x: number;
  y: number;
}
interface Estimate {
  value: number;
  low: number;
  high: number;
}
interface Cover {
  percent: number;
  low_percent: number;
  high_percent: number;
}

interface Measurement {
  unit: string;
  length: Estimate;
  width: Estimate;
  open_ended: boolean;
  below_resolution: boolean;
  grade?: string;
}

interface Preview {
  target: Spot;
  target_m: number[];
  vehicle: Point;
  viewpoints: Point[];
  path: Point[];
  keep_outs: { along_m: number; out_m: number; radius_m: number }[];
  clearance_m: number;
  assumptions: string[];
  preflight: string[];
}

interface Mission {
  id: number;
  name: string;
  outcome: string;
  views: unknown[];
  survey: null | {
    pictures: string[];
    measurement: Measurement | null;
    proposal: null | { reason: string; arc: unknown };
  };
}

interface Finding {
  id: number;
  recorded_at: string;
  pictures: string[];
  crack?: {
    station: string;
    depth_m: number | null;
    measurement: Measurement | null;
    review: { state: string; note: string; same_as: number | null };
  };
}

interface DamStatus {
  vehicle: null | {
    mode: string;
    armed: boolean;
    depth_m: number;
    heading_deg: number;
    battery_v: number | null;
  };
  preflight: string[];
  cracks: {
    status: string;
    reason: string | null;
    regions: unknown[];
    range_m: number | null;
    smallest_width_mm: number | null;
  };
  dive: null | {
    id: number;
    name: string;
    station: string;
    water_level_m: number | null;
    area_seen_m2: number | null;
  };
  mission: null | {
    id: number;
    mode: string;
    vehicle: Point | null;
    outcome: string;
    reason: string | null;
    detail: string;
    views: number;
    planned_views: number;
  };
}

interface TurbineStatus {
  status: string;
  reason: string | null;
  flag: string;
  acknowledged: boolean;
  grade: string | null;
  data_age_s: number | null;
  assessment: null | { rotor: Cover; blades: { cover: Cover | null }[] };
  trend_points_per_day: { rotor: number | null; blades: (number | null)[] };
  stator: { state: string; speed: null | { rpm: number; level: number | null } };
}

interface Status {
  uptime_s: number;
  camera: { health: string };
  warnings: string[];
  recording: string | null;
  revisions: Record<string, number>;
  dam: DamStatus | null;
  turbine: TurbineStatus | null;
}
