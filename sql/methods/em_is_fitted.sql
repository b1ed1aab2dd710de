select exists (select 1 from em_iterations);
