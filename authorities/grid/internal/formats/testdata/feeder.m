function mpc = feeder
% A made-up feeder in kW and ohms, converted below.
mpc.version = '2';
mpc.baseMVA = 10;
mpc.bus = [
	1	3	0	0	0	0	1	1	0	12.66	1	1.1	0.9;
	20	1	900	400	0	0	1	1	0	12.66	1	1.1	0.9;
	400	1	1200	800	0	0.2	1	1	0	12.66	1	1.1	0.9;
];
mpc.gen = [
	1	0	0	50/3	-50/3	1.01	10	1	10	0;
];
mpc.branch = [
	1	20	0.92	0.47	0	5	0	0	0	0	1	-360	360;
	20	400	1.5	1.2	0	4	0	0	0	0	1	-360	360;
];
mpc.bus_name = {'Source'; 'Mill'; 'Harbour'};

[PQ, PV, REF, NONE, BUS_I, BUS_TYPE, PD, QD, GS, BS, BUS_AREA, VM, ...
    VA, BASE_KV] = idx_bus;
[F_BUS, T_BUS, BR_R, BR_X] = idx_brch;
ohms = mpc.bus(1, BASE_KV)^2 / mpc.baseMVA;
mpc.branch(:, [BR_R BR_X]) = mpc.branch(:, [BR_R BR_X]) / ohms;
mpc.bus(:, [PD, QD]) = mpc.bus(:, [PD, QD]) / 1e3;
