select method, parameter, value from tuned_settings;
